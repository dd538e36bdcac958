import { atom } from 'nanostores'
import { expect, test, vi } from 'vitest'
import { createActivities } from '../../../app/workshop/activities'
import { syncedEditors } from '../editor/test-editor'

const rules = vi.hoisted(() => ({ areHere: false, waiting: [] }))

// The rules for guests are loaded on demand, and here they come after the news of the reveal.
vi.mock('../../../app/core/board/text/lazy-part', async (original) => {
  const { lazyPart, ...rest } = await original<{ lazyPart }>()
  function held(load) {
    const part = lazyPart(load)
    if (!String(load).includes('guest-edit')) return part
    const fetch = () => Promise.all([part.fetch(), new Promise((resolve) => rules.waiting.push(resolve))])
    return Object.assign(() => (rules.areHere ? part() : undefined), { fetch })
  }
  return { ...rest, lazyPart: held }
})

test('a guest who has only just opened the board at the reveal loses no private note', async () => {
  const [owner, guest] = syncedEditors(2, undefined, [{ isOwner: true }, { isOwner: false }])
  const [leading, writing] = [owner, guest].map(({ editor }, at) =>
    createActivities(editor, `${at}`, atom(true)),
  )
  leading.writing.start()
  writing.sendNote('Slow reviews', 'yellow', null)
  owner.board.edit((edit) => edit.setEntry('facilitators', 'running', true))
  leading.writing.reveal()
  await Promise.resolve()
  writing.writing.sendRevealed()
  expect([owner.shapes, writing.writing.notes.get().length]).toEqual([[], 1])

  rules.areHere = true
  const arrived = new Promise((resolve) => owner.board.onChange(resolve))
  for (const resolve of rules.waiting) resolve()
  await arrived
  expect(owner.shapes.map(({ text }) => text)).toEqual(['Slow reviews'])
  expect(writing.writing.notes.get()).toEqual([])
})
