import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { Board } from '../../../app/core/board/board'
import { UpdateGate } from '../../../app/core/yjs/update-gate'
import { validateUpdate } from '../../../app/core/yjs/validate-update'
import { damaged } from '../../support/damage'

const isValidUpdate = (update, doc) => validateUpdate(update, doc).name === 'valid'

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

test('every update that a board makes is valid, and so is the whole of it', () => {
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
  const valid = Y.encodeStateAsUpdate(author.doc, Y.encodeStateVector(first.doc))
  const passed = fc
    .sample(damaged(valid), { seed: 1, numRuns: 10_000 })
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

function recorded(doc: Y.Doc, ...changes: (() => void)[]): Uint8Array[] {
  const updates: Uint8Array[] = []
  doc.on('update', (update) => updates.push(update))
  for (const change of changes) doc.transact(change)
  return updates
}

const nest = (map, depth) =>
  Array.from({ length: depth }).reduce((outer) => outer.set('in', new Y.Map()), map)
const depthIn = (map) => (map.get('in') instanceof Y.Map ? 1 + depthIn(map.get('in')) : 0)

test('honest updates are taken in any order, and give the author’s document', () => {
  const [ana, ben] = [new Y.Doc(), new Y.Doc()]
  const updates: Uint8Array[] = []
  for (const [from, to] of [
    [ana, ben],
    [ben, ana],
  ])
    from.on(
      'update',
      (update, origin) => origin !== 'peer' && (updates.push(update), Y.applyUpdate(to, update, 'peer')),
    )
  const history = new Y.UndoManager(ana.getMap('x'))
  ana.transact(() => ana.getMap('x').set('note', new Y.Map()).set('text', new Y.Text('hello')))
  history.undo()
  history.redo()
  ben.getMap('x').get('note').set('thread', new Y.Array())
  ana
    .getMap('x')
    .get('note')
    .get('thread')
    .push([new Y.Text('one')])
  ben.getMap('x').get('note').get('thread').push(['plain'])
  ana
    .getMap('x')
    .get('note')
    .get('thread')
    .push([new Y.Text('two')])
  ben.getMap('x').get('note').get('text').delete(0, 1)
  updates.push(Y.mergeUpdates([updates[3], updates[4], updates[6]]))

  const property = fc.property(fc.shuffledSubarray(updates, { minLength: updates.length }), (shuffled) => {
    const doc = new Y.Doc()
    const gate = new UpdateGate(doc, null, () => expect.unreachable())
    expect(shuffled.map((update, index) => gate.apply(`${index}`, update))).not.toContain('invalid')
    expect([doc.getMap('x').toJSON(), gate.hasGaps]).toEqual([ana.getMap('x').toJSON(), false])
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})

test('a board that holds changes behind a lost one is handed on without waiting for it', () => {
  const author = new Y.Doc()
  const map = author.getMap('x')
  const [kept, , later] = recorded(
    author,
    () => map.set('kept', new Y.Text('a')),
    () => map.set('in', 1),
    () => nest(map, 1),
  )
  const doc = new Y.Doc()
  expect(new UpdateGate(doc).apply('whole', Y.mergeUpdates([kept, later]))).toBe('waiting')
  expect(doc.getMap('x').toJSON()).toEqual({ kept: 'a' })
})

test('types that turn out too deep once the gap is filled never reach the document', () => {
  const author = new Y.Doc()
  let inner
  const [outer, deeper] = recorded(
    author,
    () => (inner = nest(author.getMap('x'), 10)),
    () => nest(inner, 10),
  )
  const [doc, rejected] = [new Y.Doc(), []]
  const gate = new UpdateGate(doc, null, (name) => rejected.push(name))
  expect([gate.apply('deeper', deeper), gate.apply('outer', outer)]).toEqual(['waiting', 'applied'])
  expect([depthIn(doc.getMap('x')), rejected, gate.hasGaps]).toEqual([10, ['deeper'], false])
})

test('nor do types whose parent was claimed to lie higher than it then does', () => {
  const [liar, filler] = [1, 2].map(() => Object.assign(new Y.Doc(), { clientID: 5 }))
  const padding = () => liar.getText('padding').insert(0, 'x'.repeat(14))
  const [, claimed] = recorded(liar, padding, () => nest(liar.getMap('x'), 15))
  const [actual] = recorded(filler, () => nest(filler.getMap('x'), 15))
  const doc = new Y.Doc()
  const gate = new UpdateGate(doc)
  gate.apply('claimed', claimed)
  gate.apply('actual', actual)
  expect(depthIn(doc.getMap('x'))).toBe(15)
})
