import { atom } from 'nanostores'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { addStep, agendaOf, changeStep, moveStep, removeStep } from '../../../app/core/agenda/steps'
import { Board } from '../../../app/core/board/board'
import { copiesOf } from '../../../app/core/board/copies'
import { changesIn } from '../../../app/core/changes/changes'
import { unseenWrites } from '../../../app/core/changes/news'
import { readMeshboard, writeMeshboard } from '../../../app/core/files/meshboard'
import { excerptOfBoard } from '../../../app/core/files/export/excerpt'
import { writeMarkdown } from '../../../app/core/files/summary/markdown'
import { coverLike } from '../../../app/core/storage/versions/version-board'
import { createActivities } from '../../../app/workshop/activities'
import { Agenda } from '../../../app/workshop/agenda/agenda'
import { comeAlong } from '../../../app/workshop/agenda/come-along'
import { Conductor, SETTLING_MILLISECONDS } from '../../../app/workshop/agenda/conductor'
import { facilitationOf } from '../../../app/workshop/facilitation'
import { room } from './room'

const frame = (id, x, fields = {}) => ({ type: 'frame', id, x, y: 0, width: 900, height: 600, ...fields })
const names = (board) => agendaOf(board).map(({ name }) => name)

function planned() {
  const { people, pass } = room('owner', 'editor')
  const [host, guest] = people
  const { board } = host.editor
  board.edit((edit) => edit.add([frame('a', 0), frame('b', 5000, { covered: true })]))
  board.edit((edit) => edit.add([{ type: 'text', id: 'secret', text: 'The answer', x: 5100, y: 100 }]))
  addStep(board, 'a', { name: 'Welcome', minutes: 0 })
  addStep(board, 'a', { name: 'Write', minutes: 5, activity: { kind: 'writing' } })
  addStep(board, 'b', { name: 'Ask', minutes: 2, activity: { kind: 'cards', question: 'How big?' } })
  const activities = createActivities(host.editor, host.subject, atom(true))
  const agenda = new Agenda(board)
  const conductor = new Conductor(host.editor, agenda, activities, host)
  const press = (move) => (conductor[move](), pass(SETTLING_MILLISECONDS + 40))
  const at = () => agenda.position.get()?.step.name
  return { host, guest, board, activities, conductor, press, pass, at }
}

function copyOf(board, options = {}) {
  const doc = new Y.Doc()
  Y.applyUpdate(doc, Y.encodeStateAsUpdate(board.doc))
  return new Board(doc, { measure: board.measure, ...options })
}
const send = (from, to) => Y.applyUpdate(to.doc, Y.encodeStateAsUpdate(from.doc))

test('changes made apart to the steps of one frame all survive, and undo takes back only one’s own', () => {
  const { board } = planned()
  const other = copyOf(board)
  changeStep(board, agendaOf(board)[0], { name: 'Hello' })
  removeStep(other, agendaOf(other)[1])
  addStep(other, 'a', { name: 'Thanks', minutes: 1 })
  send(board, other)
  send(other, board)
  expect([names(board), names(other)]).toEqual(Array(2).fill(['Hello', 'Ask', 'Thanks']))
  board.history.undo()
  expect(names(board)).toEqual(['Welcome', 'Ask', 'Thanks'])
})

test('steps and covers travel in a file and in copies, where steps can still be put in order', async () => {
  const { board } = planned()
  const job = { signal: new AbortController().signal, report() {} }
  const file = await writeMeshboard({ title: '', shapes: board.all(), pictures: new Map() }, job)
  const { shapes } = await readMeshboard(file)
  board.edit((edit) => edit.add(copiesOf(shapes, { x: 0, y: 2000 })))
  expect(names(board)).toEqual(['Welcome', 'Welcome', 'Write', 'Write', 'Ask', 'Ask'])
  expect(board.frames().filter(({ covered }) => covered)).toHaveLength(2)
  moveStep(board, agendaOf(board)[5], 1)
  expect(names(board)).toEqual(['Welcome', 'Ask', 'Welcome', 'Write', 'Write', 'Ask'])
})

test('a step with unsound values keeps its sound ones', () => {
  const { board } = planned()
  const steps = [{ id: 'x', name: 'Odd', minutes: -4, order: 7, activity: { kind: 'later' } }]
  board.edit((edit) => edit.update('a', { steps }))
  expect(agendaOf(board)[0]).toMatchObject({ name: 'Odd', minutes: 0, activity: undefined })
})

test('a second press of Next does nothing, and Back reveals and restarts nothing', () => {
  const { host, board, activities, conductor, press, at } = planned()
  press('next')
  conductor.next()
  press('next')
  expect(at()).toBe('Write')
  const [round, timer] = [activities.writing.round.get(), host.timer.setting.get()]
  expect(round).not.toBeNull()
  press('back')
  expect(at()).toBe('Welcome')
  press('next')
  expect([activities.writing.round.get(), host.timer.setting.get()]).toEqual([round, timer])
  press('next')
  expect(activities.writing.round.get()).toBeNull()
  expect(activities.voting.open.get().spec.question).toBe('How big?')
  expect(facilitationOf(board).isRunning.get()).toBe(true)
  press('next')
  expect([at(), activities.voting.open.get(), host.timer.left()]).toEqual([undefined, null, null])
  expect(facilitationOf(board).isRunning.get()).toBe(false)
})

test('a latecomer is taken to the step’s frame', async () => {
  const { guest, press, pass } = planned()
  for (let count = 0; count < 3; count++) press('next')
  const { board, view } = guest.editor
  comeAlong(board, new Agenda(board), guest, guest.subject, atom(null))
  await Promise.resolve()
  pass(2000)
  expect(view.center().x).toBeCloseTo(5450, -1)
})

test('a guest’s board lacks what a covered frame holds until its step, and keeps what they put over it', () => {
  const { board, press } = planned()
  const theirs = copyOf(board, { isOwner: false })
  theirs.edit((edit) => edit.add([{ type: 'note', id: 'mine', x: 5300, y: 200, width: 200, height: 200 }]))
  board.edit((edit) => edit.update('secret', { text: 'The real answer' }))
  send(board, theirs)
  expect(theirs.all().map(({ id }) => id)).toEqual(['a', 'b', 'mine'])
  expect(theirs.get('b').locked).toBe(true)
  const writes = unseenWrites(theirs.doc, { writes: [], comments: [] })
  const listed = (source) => changesIn(source, writes).flatMap(({ shapes }) => shapes)
  expect(listed(board)).toContain('secret')
  expect(listed(theirs)).not.toContain('secret')
  for (let count = 0; count < 3; count++) press('next')
  send(board, theirs)
  expect([theirs.get('secret').text, theirs.get('b').locked]).toEqual(['The real answer', false])
})

test('a covered frame’s words are not in a guest’s summary, on their Home or in an earlier version', async () => {
  const { board } = planned()
  const summaryOn = (one) => writeMarkdown(excerptOfBoard(one)).text()
  // Home reads a stored board so, for its picture and its search.
  const theirs = copyOf(board, { isOwner: false, readOnly: true })
  expect(await summaryOn(board)).toContain('The answer')
  expect(await summaryOn(theirs)).not.toContain('The answer')

  const earlier = copyOf(board)
  earlier.edit((edit) => edit.update('b', { covered: false }))
  coverLike(board, earlier)
  expect(earlier.get('secret')).toBeDefined()
  coverLike(theirs, earlier)
  expect(earlier.all().map(({ id }) => id)).toEqual(['a', 'b'])
})

test('presenting again resumes where it stopped, and starts over after the last slide', () => {
  const { host, board } = planned()
  board.edit((edit) => edit.add([frame('c', 9000)]))
  for (const expected of [2, 1]) {
    host.slides.start()
    host.slides.step(1)
    host.slides.stop()
    host.slides.start()
    expect(host.slides.current.get().number).toBe(expected)
    host.slides.stop()
  }
})
