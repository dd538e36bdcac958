import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { Board } from '../../../app/core/board/board'
import { isValidUpdate } from '../../../app/core/yjs/validate-update'
import { damaged } from '../../support/damage'

const BOX = { width: 9, height: 9 }

function boardOn(clientID: number, ...updates: Uint8Array[]) {
  const doc = Object.assign(new Y.Doc(), { clientID })
  for (const update of updates) Y.applyUpdate(doc, update)
  return new Board(doc, { measure: () => 1 })
}

function updateFrom(change: (doc: Y.Doc) => void): Uint8Array {
  const doc = new Y.Doc()
  doc.transact(() => change(doc))
  return Y.encodeStateAsUpdate(doc)
}

const first = boardOn(1)
first.edit((edit) =>
  edit.add([
    { ...BOX, id: 'note', type: 'note', text: 'hello' },
    { ...BOX, id: 'box', type: 'rectangle' },
  ]),
)
const base = Y.encodeStateAsUpdate(first.doc)

test('every update that a board makes is sound, and so is the whole of it', () => {
  const [author, reader] = [boardOn(2, base), boardOn(3, base)]
  const verdicts: boolean[] = []
  author.doc.on('update', (update) => {
    verdicts.push(isValidUpdate(update, reader.doc))
    Y.applyUpdate(reader.doc, update)
  })
  for (let round = 0; round < 20; round++) {
    author.edit((edit) => edit.update('note', { text: `h${round}llo`, x: round }))
    author.edit((edit) => edit.remove(['note']))
    author.edit((edit) => edit.add([{ ...BOX, id: 'note', type: 'note', text: 'again' }]))
    author.edit((edit) => edit.add([{ ...BOX, type: 'note', text: 'new' }]))
    author.history.undo()
    author.history.redo()
  }
  expect(new Set(verdicts)).toEqual(new Set([true]))
  expect(isValidUpdate(Y.encodeStateAsUpdate(author.doc), new Y.Doc())).toBe(true)
})

test('after a damaged update that passes, a board can still be edited, stored and handed on', () => {
  const author = boardOn(2, base)
  author.edit((edit) => edit.update('note', { text: 'hexllo w', x: 4 }))
  author.edit((edit) => edit.update('note', { text: 'hxlylo w', x: 5 }))
  author.edit((edit) => edit.remove(['box']))
  author.doc.getMap('text').set('other', new Y.Text('ab'))
  const sound = Y.encodeStateAsUpdate(author.doc, Y.encodeStateVector(first.doc))
  const passed = fc
    .sample(damaged(sound), { seed: 1, numRuns: 10_000 })
    .filter((it) => isValidUpdate(it, first.doc))
  expect(passed.length).toBeGreaterThan(1000)
  for (const update of passed) {
    const victim = boardOn(77, base, update)
    const stored = [Y.encodeStateAsUpdate(victim.doc)]
    victim.doc.on('update', (change) => stored.push(change))
    victim.edit((edit) => edit.add([{ ...BOX, id: 'later', type: 'rectangle' }]))
    expect(boardOn(78, ...stored).get('later')).toBeDefined()
  }
})

test.each([
  [
    'types nested without end',
    (doc) => Array.from({ length: 50 }).reduce((map) => map.set('in', new Y.Map()), doc.getMap('x')),
  ],
  [
    'the same, each beside a plain item',
    (doc) =>
      Array.from({ length: 50 }).reduce(
        (map) => (map.set('in', 1), map.set('in', new Y.Map())),
        doc.getMap('x'),
      ),
  ],
  [
    'a value nested without end',
    (doc) =>
      doc.getMap('x').set(
        'in',
        Array.from({ length: 50 }).reduce((value) => [value], 1),
      ),
  ],
  ['a document within the document', (doc) => doc.getMap('x').set('in', new Y.Doc())],
  ['rich text', (doc) => doc.getText('x').insert(0, 'bold', { bold: true })],
])('%s is refused', (_, change) => expect(isValidUpdate(updateFrom(change), first.doc)).toBe(false))

test('deletes that overlap are refused', () => {
  const deleting = (...ranges: number[]) => Uint8Array.of(0, 1, 1, ranges.length / 2, ...ranges)
  expect([deleting(0, 2, 2, 2), deleting(0, 3, 2, 2)].map((it) => isValidUpdate(it, first.doc))).toEqual([
    true,
    false,
  ])
})
