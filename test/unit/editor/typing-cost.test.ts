import fc from 'fast-check'
import { EditorState } from 'prosemirror-state'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { Board } from '../../../app/core/board/board'
import { readMarkdown } from '../../../app/core/board/text/markdown-reader'
import { breakText } from '../../../app/core/board/text/text-block'
import { wrap } from '../../../app/core/board/text/wrap'
import { fillTable } from '../../../app/core/board/table-cells'
import { Scene } from '../../../app/render/scene'
import { decorated } from '../../../app/ui/text/decorations'
import { nearLines } from '../../../app/ui/text/near-lines'
import { contentOf, docFrom, markFor, positionAt, schema } from '../../../app/ui/text/schema'
import { prose } from '../../bench/typing/contents'
import { freshly } from './containers'
import { measure as plainMeasure } from './test-editor'

const STYLE = { font: 'sans', fontSize: 2, lineHeight: 1, align: 'start' }
const paragraphs = (count) =>
  Array.from({ length: count }, (_, at) => `paragraph ${at} has 日本語 and goes on`).join('\n')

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

test('a key in a long paragraph measures only the lines around it', () => {
  let calls = 0
  const measure = (text) => (calls++, text.length * 0.5)
  const text = prose(50_000, 'English', 1, true)
  breakText(text, STYLE, 70, measure)
  const all = calls

  breakText(`${text.slice(0, 25_000)}word ${text.slice(25_000)}`, STYLE, 70, measure)

  expect(calls - all).toBeLessThan(all / 10)
})

test('a long paragraph is broken in pieces as it would be whole', () => {
  const measure = (text) => text.length * 0.5
  const languages = fc.constantFrom('English', 'Japanese')
  const limits = fc.constantFrom(14, 70, 900, Infinity)
  const property = fc.property(languages, fc.nat(), limits, (language, seed, limit) => {
    const text = prose(5000, language, seed, true)
    const { lines } = breakText(text, STYLE, limit, measure)
    expect(lines.map(({ from, text, width }) => [from, from + text.length, width])).toEqual(
      wrap(text, limit, (piece) => piece.length),
    )
  })
  fc.assert(property, { seed: 1, numRuns: 16 })
})

test.each([
  ['many paragraphs', paragraphs(2000)],
  ['one paragraph', paragraphs(2000).replaceAll('\n', ' ')],
])('the editor marks the lines of %s only near the view and the caret', (_, text) => {
  const shape = boardOf([{ id: 'a', type: 'text', wraps: true, text }]).get('a')
  const { label: block } = shape
  const [seen, typed, far] = [100, 1500, 800].map((index) => block.lines[index])
  const view = { minX: 0, maxX: 200, minY: seen.baseline, maxY: seen.baseline + 300 }
  const doc = docFrom(shape)

  const near = nearLines({ shape, block }, view, [typed.from])
  const set = decorated(doc, { block, near, paint: '#000000', paints: new Map(), measure: plainMeasure })

  const isMarked = ({ from }) =>
    set
      .find(positionAt(doc, from + 1), positionAt(doc, from + 1))
      .some(({ type }) => type.attrs.class === 'unbroken')
  expect([seen, typed, far].map(isMarked)).toEqual([true, true, false])
  expect(set.find().length).toBeLessThan(200)
})

test('the editor’s document is kept after a key only if the board would give the same', () => {
  const edits = [
    (tr, from) => tr.insertText('word ', from),
    (tr, from) => tr.insertText('a\nb', from),
    (tr, from) => tr.split(from),
    (tr, from, to) => tr.delete(from, to),
    (tr, from, to) => tr.addMark(from, to, markFor('bold')),
    (tr, from, to) => tr.setBlockType(from, to, schema.nodes.line, { block: 'code' }),
  ]
  const steps = fc.array(fc.tuple(fc.constantFrom(...edits), fc.nat(120), fc.nat(30)), { minLength: 6 })
  let kept = 0
  const property = fc.property(steps, (all) => {
    let doc = docFrom(readMarkdown(`# ${paragraphs(2)}\n- **an** item`))
    for (const [edit, at, length] of all) {
      const typed = edit(
        EditorState.create({ doc }).tr,
        positionAt(doc, at),
        positionAt(doc, at + length),
      ).doc
      doc = docFrom({ ...contentOf(typed) }, typed)
      expect(doc.toJSON()).toEqual(docFrom({ ...contentOf(typed) }).toJSON())
      if (doc === typed) kept++
    }
  })
  fc.assert(property, { seed: 1, numRuns: 40 })
  expect(kept).toBeGreaterThan(100)
})

test('words typed in cells and topics leave them as a newcomer lays them out', () => {
  const topics = [null, 0, 0, 1, 3, 2, 5].map((above, at) => ({
    id: `topic${at}`,
    type: 'topic',
    frame: above === null ? null : `topic${above}`,
    y: 900,
    onLeft: at === 2,
    folded: at === 3,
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
  for (const text of ['a', 'b', 'a wider one', 'many words '.repeat(9), 'c'])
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
