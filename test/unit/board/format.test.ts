import { describe, expect, test } from 'vitest'
import * as Y from 'yjs'
import { Board } from '../../../app/core/board/board'
import { recordOf } from '../../../app/core/board/document/record'
import { gridOf } from '../../../app/core/board/kinds/table'
import { spliceOf } from '../../../app/core/board/text/letters'
import { digestOf } from '../../../app/core/yjs/digest'
import { measure, syncedEditors } from '../editor/test-editor'

const DAY = 24 * 3600_000
const START = Date.UTC(2027, 0, 4)
const box = { type: 'rectangle', x: 10, y: 10, width: 30, height: 40 }
const add = (board, ...shapes) => board.edit((edit) => edit.add(shapes))
const update = (board, id, patch) => board.edit((edit) => edit.update(id, patch))
const send = (from, to) => Y.applyUpdate(to.doc, Y.encodeStateAsUpdate(from.doc))
const holds = ({ doc }, words) => Buffer.from(Y.encodeStateAsUpdate(doc)).includes(words)
const replace = (board, id, from, to, text) =>
  board.edit((edit) => edit.splice(id, spliceOf(board.get(id).letters ?? [], { from, to, text })))

function boardOf(name, options = {}) {
  const who = { device: `${name}’s device`, name, at: START }
  return Object.assign(new Board(new Y.Doc(), { measure, author: () => who, ...options }), { who })
}

describe('the version mark', () => {
  test('is written with the first edit, and never by reading', () => {
    const board = boardOf('Ada')
    expect(board.doc.getMap('formats').size).toBe(0)
    add(board, box)
    expect(board.doc.getMap('formats').toJSON()).toEqual({ 2: true })
  })

  test('of a later format stops all writing, and asks for a reload', () => {
    const [board, later] = [boardOf('Ada'), new Y.Doc()]
    add(board, box)
    later.getMap('formats').set('3', true)
    send({ doc: later }, board)
    const digest = digestOf(board.doc)
    expect(() => add(board, box)).toThrow('Reload to update')
    expect(() => board.history.undo()).toThrow('Reload to update')
    expect([digestOf(board.doc), board.size]).toEqual([digest, 1])
  })
})

test('a field that a kind does not have reads as its default, and is kept in copies', () => {
  const board = boardOf('Ada')
  board.doc.getMap('shapes').set('a', { ...box, paper: 'lined' })
  expect([board.get('a').paper, recordOf(board.get('a')).paper]).toEqual(['plain', 'lined'])
})

test('labels and comments make no top-level type', () => {
  const board = boardOf('Ada')
  const ids = add(board, ...Array(20).fill(box))
  const names = board.doc.share.size
  const comment = { id: 'c', author: 'Ada', text: 'Hm', number: 1, resolved: false }
  for (const id of ids) update(board, id, { text: 'Label', comments: [comment] })
  expect([board.doc.share.size, board.get(ids[0])]).toMatchObject([
    names,
    { text: 'Label', comments: [comment] },
  ])
})

describe('containers', () => {
  const frame = (id, x, size, more = {}) => ({
    id,
    type: 'frame',
    x,
    y: x,
    width: size,
    height: size,
    ...more,
  })

  test('nest, lie outermost first, carry and clip all that is in them', () => {
    const board = boardOf('Ada')
    add(board, frame('inner', 50, 100, { frame: 'outer' }), frame('outer', 0, 120), {
      ...box,
      id: 'box',
      x: 100,
      y: 100,
      frame: 'inner',
    })
    expect(board.all()).toMatchObject([{ id: 'outer' }, { id: 'inner' }, { clip: { minX: 50, maxX: 120 } }])
    update(board, 'outer', { x: 1000 })
    expect(board.all().map(({ x }) => x)).toEqual([1000, 1050, 1100])
  })

  test('in a cycle are parted the same way on every device, without a write', () => {
    const editors = syncedEditors(3)
    const ids = add(editors[0].board, ...['a', 'b', 'c'].map((id) => frame(id, 0, 100)))
    editors.apart(() =>
      editors.forEach(({ board }, index) => update(board, ids[index], { frame: ids[(index + 1) % 3] })),
    )
    for (const { shapes, doc } of editors) {
      expect(shapes.map(({ id, frame }) => `${id} in ${frame}`)).toEqual(['a in null', 'c in a', 'b in c'])
      expect(digestOf(doc)).toBe(digestOf(editors[0].doc))
    }
  })

  test('a table lays its cells out on reading, and a new row and a new column both survive', () => {
    const editors = syncedEditors(2)
    const [a, b] = editors
    const cell = (text, ...slot) => ({ type: 'cell', frame: 't', width: 100, height: 40, text, slot })
    const [, first] = add(a.board, { id: 't', type: 'table', x: 500 }, cell('A1', 'a0', 'a0'))
    editors.apart(() => [add(a.board, cell('A2', 'a1', 'a0')), add(b.board, cell('B1', 'a0', 'a1'))])
    const texts = gridOf(b.board.childrenOf('t')).map((row) => row.map((one) => one?.text))
    expect(texts).toEqual([['A1', 'B1'], ['A2', undefined]]) // prettier-ignore
    expect(b.shape('t')).toMatchObject({ x: 500, width: 200, height: 100 })

    update(a.board, first, { text: '1\n2\n3' })
    expect([b.shape('t').height, b.shapes.find(({ text }) => text === 'A2').y]).toEqual([150, 100])
    update(a.board, first, { text: '1' })
    expect([b.shape('t').height, a.shapes]).toEqual([100, b.shapes])
  })
})

describe('formatted text', () => {
  const format = (board, id, from, to, change) =>
    board.edit((edit) => edit.format(id, { from, to, format: change }))

  test('keeps one person’s bold and another’s typing, and changes nothing in a viewer’s document', () => {
    const [a, b, viewer] = [boardOf('Ada'), boardOf('Bo'), boardOf('Vi', { readOnly: true })]
    const [id] = add(a, { ...box, text: 'one two three' })
    send(a, b)
    format(a, id, 4, 13, { bold: true })
    format(b, id, 0, 7, { italic: true })
    replace(b, id, 7, 7, ' more')
    replace(b, id, 17, 18, '')
    for (const [from, to] of [[a, viewer], [b, viewer], [a, b]]) send(from, to) // prettier-ignore
    expect(viewer.get(id)).toMatchObject({
      text: 'one two more thre',
      runs: [{ length: 4, italic: true }, { length: 3, italic: true, bold: true }, { length: 10, bold: true }], // prettier-ignore
    })
    expect(digestOf(viewer.doc)).toBe(digestOf(b.doc))
  })

  test('can be taken away in part, undone, and comes back with its words', () => {
    const board = boardOf('Ada')
    const runs = [{ length: 2 }, { length: 4, bold: true, block: 'bullet' }]
    const [id] = add(board, { ...box, text: 'a bold', runs })
    format(board, id, 0, 4, { bold: null, block: null })
    expect(board.get(id).runs).toEqual([{ length: 4 }, { length: 2, bold: true, block: 'bullet' }])
    replace(board, id, 1, 6, '')
    expect(board.get(id).runs).toBeNull()
    board.history.undo()
    board.history.undo()
    expect(board.get(id).runs).toEqual(runs)
  })
})

test('each change, deletions included, is traced to a device, a name and a rough time', () => {
  const [a, b] = [boardOf('Ada'), boardOf('Bo')]
  const [made, moved, shortened, deleted] = add(a, ...Array(4).fill({ ...box, text: 'Words' }))
  send(a, b)
  b.who.at += 3600_000
  update(b, moved, { x: 99 })
  b.who.at += 3600_000
  replace(b, shortened, 0, 2, '')
  Object.assign(b.who, { name: 'Bodil', at: START + DAY + 5000 })
  b.edit((edit) => edit.remove([deleted]))
  send(b, a)
  expect([made, moved, shortened, deleted].map((id) => a.lastChange(id))).toEqual([
    { device: 'Ada’s device', name: 'Ada', at: START },
    { device: 'Bo’s device', name: 'Bo', at: START + 3600_000 },
    { device: 'Bo’s device', name: 'Bo', at: START + 7200_000 },
    { device: 'Bo’s device', name: 'Bodil', at: START + DAY },
  ])
})

describe('what is deleted leaves the document', () => {
  function withDeletedSecret() {
    const board = boardOf('Ada')
    const [gone, kept] = add(board, { ...box, type: 'note', text: 'Old secret', author: 'Secret name' }, box)
    board.edit((edit) => edit.remove([gone]))
    const workOn = (day) => {
      board.who.at = START + day * DAY
      update(board, kept, { x: day })
    }
    return { board, workOn }
  }

  test('after 30 days, and undo can still bring it back', () => {
    const { board, workOn } = withDeletedSecret()
    for (const day of [27, 28, 29]) workOn(day)
    expect(board.deleted()).toMatchObject([{ text: 'Old secret' }])
    for (const day of [31, 32, 33]) workOn(day)
    expect([holds(board, 'Old secret'), holds(board, 'Secret name'), board.deleted()]).toEqual([
      false,
      false,
      [],
    ])

    for (let step = 0; step < 7; step++) board.history.undo()
    const copy = boardOf('Bo')
    send(board, copy)
    expect(copy.all()).toMatchObject([{ text: 'Old secret', author: 'Secret name' }, { x: 10 }])
  })

  test('and not because a clock is a year ahead', () => {
    const { board, workOn } = withDeletedSecret()
    for (const day of [1, 2, 365, 365.5]) workOn(day)
    expect(board.deleted()).toHaveLength(1)
  })

  test('at once, if it has no words and a thousand more have been deleted since', () => {
    const { board } = withDeletedSecret()
    for (const count of [500, 1000]) {
      const ids = add(board, ...Array(count).fill({ ...box, x: count }))
      board.edit((edit) => edit.remove(ids))
    }
    expect(board.deleted().filter(({ x }) => x !== 1000)).toMatchObject([{ text: 'Old secret' }])
  })
})
