import { describe, expect, test } from 'vitest'
import * as Y from 'yjs'
import { Board } from '../../../app/core/board/board'
import { Voting } from '../../../app/workshop/voting/voting'
import { measure } from '../editor/test-editor'

const box = { type: 'rectangle', x: 10, y: 10, width: 30, height: 40 }
const newBoard = (options = {}) => new Board(new Y.Doc(), { measure, ...options })
const add = (board, ...shapes) => board.edit((edit) => edit.add(shapes))

describe('a bad value is an error that names its field', () => {
  test.each([
    ['x', NaN],
    ['opacity', 5],
    ['fill', 'url(x)'],
    ['link', 'javascript:1'],
    ['colour', 'red'],
    ['paper', 'lined'],
    ['runs', [{ length: 1, blink: true }]],
  ])('%s', (field, value) => {
    const board = newBoard()
    const [id] = add(board, box)
    const before = board.all()
    expect(() => add(board, box, { ...box, [field]: value })).toThrow(`“${field}”`)
    expect(() => board.edit((edit) => edit.update(id, { y: 99, [field]: value }))).toThrow(`“${field}”`)
    expect(board.all()).toEqual(before)
  })

  test('so is a missing one, one that cannot change, and an id that is taken', () => {
    const board = newBoard()
    const [id] = add(board, box)
    expect(() => add(board, { type: 'arrow' })).toThrow('“points”')
    expect(() => board.edit((edit) => edit.update(id, { type: 'note' }))).toThrow('“type”')
    expect(() => add(board, { ...box, id })).toThrow('“id”')
  })
})

test('an edit that fails halfway leaves the board and its undo steps as they were', () => {
  const board = newBoard()
  const [kept, deleted] = add(board, { ...box, text: 'Kept' }, { ...box, text: 'Also kept' })
  const failing = (edit) => {
    edit.add([{ ...box, text: 'New' }])
    edit.update(kept, { x: 50, text: 'Changed' })
    edit.remove([deleted])
    edit.update(kept, { opacity: -1 })
  }
  expect(() => board.edit(failing)).toThrow('opacity')
  expect(board.all()).toMatchObject([{ x: 10, text: 'Kept' }, { text: 'Also kept' }])
  board.history.undo()
  expect(board.all()).toEqual([])
})

test('nothing writes to a viewer’s document', () => {
  const board = newBoard({ readOnly: true })
  expect(() => add(board, box)).toThrow('can only view')
  expect(() => new Voting(board, 'viewer').start({ kind: 'dots', question: '', budget: 3 })).toThrow(
    'can only view',
  )
  expect(Y.encodeStateVector(board.doc)).toEqual(Y.encodeStateVector(new Y.Doc()))
})

test('a pause stops edits and undo, and not what is meant to go on', () => {
  const board = newBoard()
  add(board, box)
  board.restrict('paused', true)
  expect(() => add(board, box)).toThrow('paused')
  expect(() => board.history.undo()).toThrow('paused')
  board.edit((edit) => edit.add([box]), { ignoresPause: true })
  expect(board.size).toBe(2)
})

test('a shape joins the frame that it is put on, goes along with it, and is let go when it is resized', () => {
  const board = newBoard()
  const [frame, inside] = add(board, { type: 'frame', width: 400, height: 400 }, { ...box, x: 300 })
  expect(board.get(inside).frame).toBe(frame)
  board.edit((edit) => edit.update(frame, { x: 1000 }))
  expect(board.get(inside)).toMatchObject({ x: 1300, frame })
  board.edit((edit) => edit.update(frame, { width: 100 }))
  expect(board.get(inside)).toMatchObject({ x: 1300, frame: null })
  board.edit((edit) => edit.update(inside, { x: 1010 }))
  expect(board.get(inside).frame).toBe(frame)
})

test('during private writing a new note stays out of the document, and undo takes back just that note', () => {
  const board = newBoard()
  board.edit((edit) => edit.setEntry('private', 'round', 'open'), { isUndoable: false })
  add(board, box)
  add(board, { ...box, type: 'note', text: 'My secret' })
  expect(Buffer.from(Y.encodeStateAsUpdate(board.doc)).includes('My secret')).toBe(false)
  expect(board.privateNotes.notes.get()).toMatchObject([{ text: 'My secret', round: 'round' }])
  board.history.undo()
  expect([board.size, board.privateNotes.notes.get()]).toEqual([1, []])
  board.history.redo()
  expect(board.privateNotes.notes.get()).toMatchObject([{ text: 'My secret' }])
})

describe('a large edit', () => {
  const many = Array(2500).fill(box)
  const addBatch = (edit, batch) => edit.add(batch)

  test('is one undo step, even with another edit between its batches', async () => {
    const board = newBoard()
    await board.editInBatches(
      many,
      addBatch,
      async (share) => share < 0.5 && add(board, { ...box, text: 'Mine' }),
    )
    expect(board.size).toBe(2501)
    board.history.undo()
    expect(board.size).toBe(2500)
    board.history.undo()
    expect([board.size, board.history.canUndo]).toEqual([0, false])
  })

  test('that is cancelled leaves only what was done meanwhile', async () => {
    const board = newBoard()
    const pause = async (share) =>
      share < 0.5 ? add(board, { ...box, text: 'Mine' }) : Promise.reject(new Error('Stop'))
    await expect(board.editInBatches(many, addBatch, pause)).rejects.toThrow('Stop')
    expect([board.all(), board.deleted()]).toMatchObject([[{ text: 'Mine' }], []])
  })
})

test('undo and redo go through a stroke’s whole life, although undoing its making erases it', () => {
  const board = newBoard()
  const [id] = add(board, { ...box, type: 'pen', ink: new Uint8Array(3) })
  board.edit((edit) => edit.update(id, { x: 50 }))
  board.edit((edit) => edit.update(id, { stroke: 'red' }))
  const after = board.all()
  for (let round = 0; round < 2; round++) {
    while (board.history.canUndo) board.history.undo()
    expect(board.all()).toEqual([])
    while (board.history.canRedo) board.history.redo()
    expect(board.all()).toEqual(after)
  }
})
