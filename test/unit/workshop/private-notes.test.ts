import { atom } from 'nanostores'
import { expect, test } from 'vitest'
import { createActivities } from '../../../app/workshop/activities'
import { typingInto } from '../../../app/workshop/notes/private-typing'
import { addTemplate, templates } from './templates'
import { TestEditor } from '../editor/test-editor'
import { team } from './team'

const privateWords = ({ board }) => board.privateNotes.notes.get().map(({ text }) => text)
const publicWords = ({ shapes }) => shapes.filter(({ type }) => type === 'note').map(({ text }) => text)

/** Adds a note with the note tool, and gives the way to type on in it. */
function write(person, at, text) {
  person.draw('N', [at])
  const type = typingInto(person.editor, person.board.privateNotes.newest.get())
  type(text)
  return type
}

test('during private writing, undo takes back the last note and leaves the template', () => {
  const [host] = team(1)
  addTemplate(host.editor, templates()[0])
  const layout = host.shapes
  host.writing.start()
  write(host, [100, 100], 'first')
  write(host, [400, 100], 'second')
  expect(privateWords(host.press('Mod+Z'))).toEqual(['first'])
  expect(privateWords(host.press('Mod+Shift+Z'))).toEqual(['first', 'second'])
  expect([host.shapes, host.writing.round.get()]).toEqual([layout, expect.any(String)])
})

test('undo takes back later words and a move of a private note, in the order that they were done', () => {
  const [ana] = team(1)
  ana.writing.start()
  const typeInFirst = write(ana, [100, 100], 'first')
  write(ana, [400, 100], 'second')
  ana.clock.advance(5000)
  typeInFirst('first, and')
  typeInFirst('first, and more')
  for (const x of [10, 20]) ana.writing.moveTo(ana.writing.notes.get()[0].id, { x, y: 500 }, 'one drag')

  expect(ana.press('Mod+Z').writing.notes.get()[0]).toMatchObject({ x: 0, y: 0, text: 'first, and more' })
  expect(privateWords(ana.press('Mod+Z'))).toEqual(['first', 'second'])
})

test('after the reveal, undo deletes no note and nothing older in its place, and says why', async () => {
  const [host, guest] = team(2)
  const box = guest.box(0, 600)
  host.writing.start()
  for (const text of ['a', 'b']) guest.sendNote(text, 'red', null)
  host.writing.reveal()
  await Promise.resolve()

  guest.press('Mod+Z')
  expect([publicWords(host), !!host.shape(box)]).toEqual([['a', 'b'], true])
  expect(guest.heard.refused).toEqual([expect.stringContaining('Undo leaves revealed notes')])
  guest.press('Mod+Z', 'Mod+Z')
  expect([publicWords(host), !!host.shape(box)]).toEqual([['a', 'b'], false])
})

test('undo takes back a dot, and leaves the note that it was on', () => {
  const [host] = team(1)
  const id = host.note([100, 100], 'Idea')
  host.voting.start({ kind: 'dots', question: '', budget: 3 })
  host.voting.addDot(id)
  host.voting.addDot(id)
  host.press('Mod+Z')
  expect([host.voting.mine.get(), publicWords(host)]).toEqual([[id], ['Idea']])
})

test('the note that Tab adds covers no other private note', () => {
  const [ana] = team(1)
  ana.writing.start()
  for (const x of [330, 100]) write(ana, [x, 100], 'Idea')
  ana.writing.addBeside(ana.writing.notes.get()[1])
  const [added, ...others] = ana.writing.notes.get().toReversed()
  expect(others.filter(({ x, y }) => Math.max(Math.abs(x - added.x), Math.abs(y - added.y)) < 200)).toEqual(
    [],
  )
})

test('the undo button hears of a private note, which changes no shape', () => {
  const [guest] = team(1)
  guest.writing.start()
  const canUndo = []
  guest.editor.revision.listen(() => canUndo.push(guest.editor.commands.canRun('edit.undo')))
  guest.sendNote('Idea', 'red', null)
  guest.press('Mod+Z')
  expect(canUndo).toEqual([true, false])
})

test('a note from before the workshop’s code has loaded is private, and is revealed when that arrives', async () => {
  const late = new TestEditor()
  const setRound = (state) => late.board.edit((edit) => edit.setEntry('private', 'round', state))
  setRound('open')
  write(late, [100, 100], 'secret')
  expect([publicWords(late), privateWords(late)]).toEqual([[], ['secret']])
  setRound('revealed')

  createActivities(late.editor, 'late', atom(true))
  await Promise.resolve()
  expect([publicWords(late), privateWords(late)]).toEqual([['secret'], []])
})

test('the reveal of a note waits for the word that is being composed in it, but not for ever', () => {
  const [ana] = team(1)
  for (const isFinished of [true, false]) {
    ana.writing.start()
    const [before, type] = [publicWords(ana), write(ana, [100, 100], 'にほん')]
    ana.writing.setComposing(ana.writing.notes.get()[0].id)
    ana.writing.reveal()
    expect(publicWords(ana)).toEqual(before)
    if (isFinished) {
      type('日本')
      ana.writing.setComposing(null)
    } else ana.clock.advance(10_000)
  }
  expect(publicWords(ana)).toEqual(['日本', 'にほん'])
})
