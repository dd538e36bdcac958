import fc from 'fast-check'
import { EditorState, TextSelection } from 'prosemirror-state'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { Board } from '../../../app/core/board/board'
import { whenAssetsLoaded } from '../../../app/core/board/drawing/pending-assets'
import { formatChanges, tickChange } from '../../../app/core/board/text/format-changes'
import { typesetFormula } from '../../../app/core/board/text/formulas'
import { spliceOf } from '../../../app/core/board/text/letters'
import { readMarkdown } from '../../../app/core/board/text/markdown-reader'
import { markdownOf } from '../../../app/core/board/text/markdown-writer'
import { breakText, drawingOf, widestWord } from '../../../app/core/board/text/text-block'
import { catchingUp, replacementsIn } from '../../../app/ui/text/changes'
import { indentBy, liftLine, newLine, toggleBlock, toggleFormat } from '../../../app/ui/text/format-commands'
import { markdownRules } from '../../../app/ui/text/markdown-rules'
import { contentOf, docFrom, positionAt } from '../../../app/ui/text/schema'

const measure = (text) => [...text.replace(/\p{M}/gu, '')].length / 2
const STYLE = { font: 'sans', fontSize: 2, lineHeight: 1, align: 'start' }

function boardWith(markdown) {
  const board = new Board(new Y.Doc(), { measure })
  board.edit((edit) => edit.add([{ id: 'a', type: 'text', x: 0, y: 0, ...readMarkdown(markdown) }]))
  return board
}

function copyOf(board) {
  const doc = new Y.Doc()
  Y.applyUpdate(doc, Y.encodeStateAsUpdate(board.doc))
  return new Board(doc, { measure })
}

/** The editor's state on a board, without a page. */
function editorOn(board) {
  const view = {
    state: EditorState.create({ doc: docFrom(board.get('a')), plugins: [markdownRules] }),
    dispatch(change) {
      view.state = view.state.apply(change)
      board.edit((edit) => {
        for (const one of replacementsIn(change))
          edit.splice('a', spliceOf(board.stored('a').letters ?? [], one))
        edit.format('a', ...formatChanges(board.stored('a'), contentOf(view.state.doc).runs))
      })
    },
    run: (command) => command(view.state, view.dispatch),
    select(from, to = from) {
      const { doc, tr } = view.state
      view.dispatch(tr.setSelection(TextSelection.create(doc, positionAt(doc, from), positionAt(doc, to))))
    },
    type(keys) {
      for (const key of keys) {
        const { from, to } = view.state.selection
        if (key === '\n') view.run(newLine)
        else if (!markdownRules.props.handleTextInput.call(markdownRules, view, from, to, key))
          view.dispatch(view.state.tr.insertText(key))
      }
    },
  }
  return view
}

test.each([
  ['# Plan\nsoon', '# Plan\n\nsoon'],
  ['- a\nb\n\nc', '- a\n- b\n\nc'],
  ['1. a\nb', '1. a\n2. b'],
  ['[x] a\nb', '- [x] a\n- [ ] b'],
  ['a **b** _c_ ~~d~~ `e*f*` $x_1$ g', 'a **b** *c* ~~d~~ `e*f*` $x_1$ g'],
  ['[a](example.com) b', '[a](https://example.com/) b'],
  ['```js a\n\nb', '```js\na\n```\n\nb'],
  ['$$a/b$$c', '$$\na/b\n$$\n\nc'],
])('typing %j gives the Markdown %j', (keys, markdown) => {
  const board = boardWith('')
  editorOn(board).type(keys)
  expect(markdownOf(board.get('a'))).toBe(markdown)
  expect(markdownOf(readMarkdown(markdown))).toBe(markdown)
})

test.each(['$5-$10 or $20', '2*3*4', 'snake_case_name', '2027. A year', '[a](javascript:b)'])(
  'typing %j formats nothing',
  (keys) => {
    const board = boardWith('')
    editorOn(board).type(keys)
    expect(board.get('a')).toMatchObject({ text: keys, runs: null })
  },
)

test('whatever is done in the editor, the board holds the same', () => {
  const commands = [
    toggleFormat('bold'),
    toggleFormat('math'),
    toggleBlock('bullet'),
    toggleBlock('code'),
    indentBy(1),
    liftLine,
  ]
  const step = fc.oneof(
    fc.constantFrom('a', 'aa', ' ', '\n', '*', '`', '$', '# ', '- ').map((keys) => (view) => view.type(keys)),
    fc.constantFrom(...commands).map((command) => (view) => view.run(command)),
    fc.tuple(fc.nat(14), fc.nat(14)).map((ends) => (view) => view.select(...ends)),
    fc.constant((view) => view.dispatch(view.state.tr.deleteSelection())),
  )
  const property = fc.property(fc.array(step, { maxLength: 30, size: 'max' }), (steps) => {
    const board = boardWith('# aa\n\n- **a**a\n- a')
    const view = editorOn(board)
    for (const run of steps) run(view)
    expect(contentOf(docFrom(board.get('a')))).toEqual(contentOf(view.state.doc))
    const other = EditorState.create({ doc: docFrom(readMarkdown('- aa\n- *a*')) })
    expect(contentOf((catchingUp(other, board.get('a'), null) ?? other).doc)).toEqual(
      contentOf(view.state.doc),
    )
  })
  fc.assert(property, { seed: 1, numRuns: 150 })
})

test('one person’s bold and bullet, and another’s typing, all survive', () => {
  const mine = boardWith('ship it')
  const theirs = copyOf(mine)
  const [me, they] = [editorOn(mine), editorOn(theirs)]
  me.select(0, 4)
  me.run(toggleFormat('bold'))
  me.run(toggleBlock('bullet'))
  they.select(2)
  they.type('i')
  they.select(0)
  they.type('we ')

  Y.applyUpdate(mine.doc, Y.encodeStateAsUpdate(theirs.doc))

  expect(markdownOf(mine.get('a'))).toBe('- we **shiip** it')
})

test('typing on in bold stores one mark, and not one for each key', () => {
  const board = boardWith('')
  const view = editorOn(board)
  view.run(toggleFormat('bold'))
  view.type('many letters')
  expect([markdownOf(board.get('a')), board.doc.getMap('marks').size]).toEqual(['**many letters**', 1])
})

test('a tick changes its own item, and undo takes it back', () => {
  const board = boardWith('- [ ] a\n    - [ ] b')
  board.edit((edit) => edit.format('a', tickChange(board.get('a'), 2)))
  expect(markdownOf(board.get('a'))).toBe('- [ ] a\n    - [x] b')
  board.history.undo()
  expect(markdownOf(board.get('a'))).toBe('- [ ] a\n    - [ ] b')
})

test.each([
  ['ภาษาไทยไม่มีช่องว่าง', ['ภาษาไทย', 'ไม่มีช่องว่าง']],
  ['aaaaaaa🇩🇪🇫🇷', ['aaaaaaa🇩🇪', '🇫🇷']],
  ['a un**breakab**', ['a', 'unbreakab']],
  ['- abcd efgh', ['abcd', 'efgh']],
])('%s wraps as %j', (markdown, lines) => {
  const { text, runs } = readMarkdown(markdown)
  expect(breakText(text, { ...STYLE, runs }, 9, measure).lines.map((line) => line.text)).toEqual(lines)
})

test('the widest word counts a heading’s size and a list’s indent', () => {
  const widths = ['# abcde f', '- abcde f'].map((markdown) =>
    widestWord({ ...STYLE, ...readMarkdown(markdown) }, measure),
  )
  expect(widths).toEqual([expect.closeTo(8), expect.closeTo(7.8)])
})

test('a board draws formulas and colours code once those parts have come', async () => {
  const board = boardWith('$\\frac{a}{b}$ $\\nonsense$\n\n```js\nconst a\n```')
  await whenAssetsLoaded()
  const { words } = drawingOf(board.get('a').label, { paint: '#000000', theme: 'light' })
  expect(board.get('a').label.lines[0].format.spans[0].formula.outlines).toHaveLength(3)
  expect(words.map(({ text, paint }) => `${text}${paint}`)).toEqual([
    ' #000000',
    '\\nonsense#d92d35',
    'const#7a45dc',
    ' a#000000',
  ])
})

test('any LaTeX gives finite outlines or is refused, and any Markdown is read', () => {
  const pieces = [
    '\\frac',
    '\\sqrt',
    '{',
    '}',
    '^',
    '_',
    'x',
    '$',
    '$$',
    '\n',
    '\\\\',
    '\\left(',
    '\\right)',
    '\\hspace{1e9em}',
    '\\def',
    '日',
    '\\boxed',
    '\\tag',
  ]
  const property = fc.property(fc.array(fc.constantFrom(...pieces)), (parts) => {
    const numbers = typesetFormula(parts.join(''), true)?.outlines.flat(2) ?? []
    expect(numbers.filter((one) => typeof one === 'number' && !Number.isFinite(one))).toEqual([])
    const { text, runs } = readMarkdown(parts.join(''))
    expect(runs?.reduce((sum, { length }) => sum + length, 0) ?? text.length).toBe(text.length)
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})
