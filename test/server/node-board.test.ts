import { expect, onTestFinished, test } from 'vitest'
import { openBoard } from '../../app/node/open-board'
import { serve } from './serve'

async function open(link) {
  const board = await openBoard(link)
  onTestFinished(() => board.close({ signal: AbortSignal.abort() }).catch(() => {}))
  const addNote = (text) => board.add([{ type: 'note', text }])
  return { ...board, addNote }
}

test('a script that closes a board waits until someone else has its changes', async () => {
  const author = await open((await serve()).localUrl)
  author.addNote('Build 412 is green')
  const closing = author.close()

  const reader = await open(author.links().view)
  await closing

  expect(reader.shapes()).toMatchObject([{ type: 'note', text: 'Build 412 is green' }])
})

test('closing does not claim that changes are safe while nobody else has them', async () => {
  const author = await open((await serve()).localUrl)
  author.addNote('Only here')
  await expect(author.close({ signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' })
})

test('a link that is cut short, or was reset, is refused with the reason', async () => {
  const owner = await open((await serve()).localUrl)
  const { edit } = owner.links()
  await owner.resetLinks()

  await expect(openBoard(edit.slice(0, -5))).rejects.toThrow('cut short')
  await expect(openBoard(edit)).rejects.toThrow('links were reset')
})
