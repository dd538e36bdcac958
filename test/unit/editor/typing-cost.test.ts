import fc from 'fast-check'
import { EditorState } from 'prosemirror-state'
import { DecorationSet } from 'prosemirror-view'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { Board } from '../../../app/core/board/board'
import { forgetBreaks } from '../../../app/core/board/text/known-breaks'
import { readMarkdown } from '../../../app/core/board/text/markdown-reader'
import { breakText, drawingOf, placeText } from '../../../app/core/board/text/text-block'
import { fillTable } from '../../../app/core/board/table-cells'
import { Scene } from '../../../app/render/scene'
import { redecorated } from '../../../app/ui/text/decorations'
import { contentOf, docFrom, markFor, positionAt } from '../../../app/ui/text/schema'
import { freshly } from './containers'
import { measure as plainMeasure } from './test-editor'

const STYLE = { font: 'sans', fontSize: 2, lineHeight: 1, align: 'start' }
const paragraphs = (count, before = '') =>
  Array.from({ length: count }, (_, at) => `${before}paragraph ${at} has 日本語 and goes on`).join('\n')

function boardOf(shapes, measure = plainMeasure) {
  const board = new Board(new Y.Doc(), { measure })
  board.edit((edit) => edit.add(shapes.map((shape) => ({ x: 0, y: 0, width: 200, height: 40, ...shape }))))
  return board
}

test('a key in a long text measures only its own paragraph, until a font arrives', () => {
  let [calls, em] = [0, 0.5]
  const measure = (text) => (calls++, text.length * em)
  const board = boardOf([{ id: 'a', type: 'text', wraps: true, text: paragraphs(200) }], measure)
  const { height } = board.get('a')
  calls = 0

  board.edit((edit) => edit.update('a', { text: `x${paragraphs(200)}` }))
  expect(calls).toBeLessThan(30)

  em = 1
  board.remeasure()
  expect(board.get('a').height).toBeGreaterThan(height * 1.3)
})

test('a long text that is edited is broken and decorated as it would be afresh', () => {
  const measure = (text, _, emphasis) => text.length * (emphasis ? 0.8 : 0.5)
  function decorate(before, doc) {
    const { text, runs } = contentOf(doc)
    const broken = breakText(text, { ...STYLE, runs }, 14, measure)
    const block = placeText(broken, { x: 0, y: 0, width: 14, height: 0 }, 'start')
    const drawing = drawingOf(block, { theme: 'light', paint: '#000000' })
    return redecorated(before, doc, block, drawing, '#000000', measure)
  }
  const listed = (set) =>
    set
      .find()
      .map(({ from, to, type }) => JSON.stringify([from, to, type.attrs]))
      .sort()
  const edits = [
    (tr, from) => tr.insertText('word ', from),
    (tr, from) => tr.split(from),
    (tr, from, to) => tr.delete(from, to),
    (tr, from, to) => tr.addMark(from, to, markFor('bold')),
    (tr, from, to) => tr.addMark(from, to, markFor('color', 'red')),
  ]
  const steps = fc.array(fc.tuple(fc.constantFrom(...edits), fc.nat(200), fc.nat(50)), { minLength: 6 })
  const property = fc.property(fc.constantFrom('', '- '), steps, (bullet, all) => {
    let state = EditorState.create({ doc: docFrom(readMarkdown(paragraphs(40, bullet))) })
    let set = decorate(DecorationSet.empty, state.doc)
    for (const [edit, at, length] of all) {
      const change = edit(state.tr, positionAt(state.doc, at), positionAt(state.doc, at + length))
      state = state.apply(change)
      set = decorate(set.map(change.mapping, state.doc), state.doc)
      forgetBreaks()
      expect(listed(set)).toEqual(listed(decorate(DecorationSet.empty, state.doc)))
    }
  })
  fc.assert(property, { seed: 1, numRuns: 6 })
})

test('words typed in cells and topics leave them as a newcomer lays them out', () => {
  const topics = [null, 0, 0, 1, 3].map((above, at) => ({
    id: `topic${at}`,
    type: 'topic',
    frame: above === null ? null : `topic${above}`,
    y: 900,
  }))
  const board = boardOf([{ id: 'table', type: 'table', header: true }, ...topics])
  board.edit((edit) =>
    fillTable(
      edit,
      'table',
      [],
      [
        [{}, {}],
        [{}, {}],
        [{}, {}],
      ],
    ),
  )
  const ids = board.all().flatMap(({ id }) => (id === 'table' ? [] : id))
  for (const text of ['a', 'b', 'many words '.repeat(9), 'c'])
    for (const id of ids) {
      board.edit((edit) => edit.update(id, { text }))
      expect(board.all()).toEqual(freshly(board))
    }
})

test('a key repaints no tile under the editor, and a new colour does', () => {
  const board = boardOf([{ id: 'a', type: 'note', height: 200, text: 'a' }])
  const scene = new Scene(board)
  board.onChange((changes) => scene.noteChanges(changes))
  scene.override({ hidden: [], editingId: 'a' })
  scene.takeDamage()

  board.edit((edit) => edit.update('a', { text: 'ab' }))
  expect(scene.takeDamage().areas).toEqual([])

  board.edit((edit) => edit.update('a', { fill: 'green' }))
  expect(scene.takeDamage().areas).not.toEqual([])
})

test('a colleague’s key in a long text repaints only around its line', () => {
  const board = boardOf([{ id: 'a', type: 'text', wraps: true, width: 900, text: paragraphs(100) }])
  const scene = new Scene(board)
  board.onChange((changes) => scene.noteChanges(changes))

  board.edit((edit) => edit.update('a', { text: paragraphs(100).replace(' 50 ', ' 50th ') }))

  const { baseline, height } = board.get('a').label.lines[50]
  const [area, ...others] = scene.takeDamage().areas
  expect(others).toEqual([])
  expect(area.minY).toBeLessThan(baseline - height)
  expect(area.maxY).toBeGreaterThan(baseline + height / 2)
  expect(area.maxY - area.minY).toBeLessThan(4 * height)
})
