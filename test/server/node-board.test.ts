import { PNG } from 'pngjs'
import { expect, onTestFinished, test } from 'vitest'
import { openBoard } from '../../app/node/open-board'
import { serve } from './serve'

async function open(link, options?) {
  const board = await openBoard(link, options)
  onTestFinished(() => board.close({ signal: AbortSignal.abort() }).catch(() => {}))
  const addNote = (text) => board.add([{ type: 'note', text }])
  return { ...board, addNote }
}

test('a script that closes a board waits until someone else has its changes', async () => {
  const author = await open((await serve('--linger-minutes 0')).localUrl)
  author.addNote('Build 412 is green')
  const closing = author.close()

  const reader = await open(author.links().view)
  await closing

  expect(reader.shapes()).toMatchObject([{ type: 'note', text: 'Build 412 is green' }])
  expect(() => author.addNote('Too late')).toThrow()
})

test('closing does not claim that changes are safe while nobody else has them', async () => {
  const { localUrl } = await serve('--linger-minutes 0')
  const [author, other] = [await open(localUrl), await open(localUrl)]
  author.addNote('Only here')
  other.addNote('Only here')
  await expect(author.close({ signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' })
  await expect(other.close({ signal: AbortSignal.timeout(50) })).rejects.toMatchObject({ code: 'not-stored' })
})

test('a link that is cut short, or was reset, is refused with the reason', async () => {
  const owner = await open((await serve()).localUrl)
  const { edit } = owner.links()
  await owner.resetLinks()

  await expect(openBoard(edit.slice(0, -5))).rejects.toThrow('cut short')
  await expect(openBoard(edit.slice(7))).rejects.toMatchObject({ code: 'bad-link' })
  await expect(openBoard(edit)).rejects.toThrow('has been reset')
})

test('with the access code a script makes a board, whose picture is there as soon as it is opened', async () => {
  const { localUrl } = await serve('--access-code tulip')
  await expect(openBoard(localUrl)).rejects.toThrow('needs its access code')
  await expect(openBoard(localUrl, { accessCode: 'rose' })).rejects.toThrow('access code is wrong')
  const author = await open(localUrl, { accessCode: 'tulip' })
  const picture = PNG.sync.write(new PNG({ width: 40, height: 30 }))
  await author.importFile(new File([picture], 'photo.png'))
  await author.close()

  const reader = await open(author.links().view)

  expect(reader.status()).toMatchObject({ saved: true, held: true })
  expect(await (await reader.exportFile('svg')).text()).toContain('data:image/png;base64,')
})

test('a script has the true size of formatted text and of a formula as soon as it adds them', async () => {
  const board = await openBoard((await serve()).localUrl)
  board.add(['Load', '# Load', '$\\frac{a}{b}$'].map((markdown) => ({ type: 'text', x: 0, y: 0, markdown })))

  const [plain, heading, fraction] = board.shapes()
  await board.close()

  expect(heading.width).toBeGreaterThan(plain.width)
  expect(fraction.width).toBeLessThan(plain.width)
})
