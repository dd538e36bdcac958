import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import type { ShapeInput } from '../../../app/core/board/shape'
import { writeCsv } from '../../../app/core/files/export/csv'
import { writeMarkdown } from '../../../app/core/files/summary/markdown'
import { SEPARATORS, type Separator } from '../../../app/core/files/export/request'
import { pagesOf } from '../../../app/core/files/export/sheets'
import { itemsIn, notesFromCells, notesFromItems } from '../../../app/core/files/import/notes'
import { readMarkdown } from '../../../app/core/board/text/markdown-reader'
import { speak } from '../../../app/core/language/translate'
import { newBoard } from './harness'

const frame = (id: string, x: number, y = 0) => ({
  id,
  type: 'frame',
  text: id,
  x,
  y,
  width: 500,
  height: 500,
})
const note = (text: string, rest = {}) => ({
  type: 'note',
  text,
  width: 200,
  height: 200,
  fill: 'yellow',
  ...rest,
})

function excerpt(shapes: ShapeInput[]) {
  const board = newBoard()
  board.edit((edit) => edit.add(shapes))
  return { title: 'Retro', shapes: board.all() }
}

test('Markdown lists notes by frame in reading order, and keeps their text as text', async () => {
  const retro = excerpt([
    frame('Bad', 600),
    frame('Good', 0, 30),
    note('second', { x: 250, y: 40, frame: 'Good' }),
    note('first\n# line', { y: 50, frame: 'Good', author: 'Ada' }),
    note('<img src=x> [a](b)', { x: 600, frame: 'Bad' }),
    note('1. loose', { y: 900 }),
  ])
  expect(await writeMarkdown(retro).text()).toBe(
    '# Retro\n\n## Good\n\n- first  \n  \\# line (Ada)\n- second\n\n## Bad\n\n- \\<img src=x\\> \\[a\\](b)\n\n## Also on the board\n\n- 1\\. loose\n',
  )
})

test('Markdown has a text as it is formatted, below the heading of its frame, and CSV leaves it out', async () => {
  const brief = excerpt([
    frame('Brief', 0),
    { type: 'text', frame: 'Brief', ...readMarkdown('# Bees\n\n- [x] Ask\n\n```python\n# why\n```') },
    { type: 'text', frame: 'Brief', y: 200, text: '# one\n    two\n\nthree' },
    note('idea', { frame: 'Brief', y: 400 }),
  ])
  expect(await writeMarkdown(brief).text()).toBe(
    '# Retro\n\n## Brief\n\n### Bees\n\n- [x] Ask\n\n```python\n# why\n```\n\n\\# one  \ntwo\n\nthree\n\n- idea\n',
  )
  expect(await writeCsv(brief).text()).not.toContain('Bees')
})

const csvOf = (texts: string[], separator?: Separator) =>
  writeCsv(excerpt(texts.map((text, at) => note(text, { x: at }))), { separator }).text()

/** As Excel splits: a quote counts only at the start of a cell, and what follows the closing one is added on. */
function splitAt(separator: string, csv: string) {
  const cell = new RegExp(`(?:"((?:[^"]|"")*)"?)?([^${separator}\\r\\n]*)(${separator}|\\r\\n?|\\n)`, 'gy')
  const rows: string[][] = [[]]
  for (const [, quoted = '', rest, end] of csv.matchAll(cell)) {
    rows.at(-1)!.push(quoted.replaceAll('""', '"') + rest)
    if (end !== separator) rows.push([])
  }
  return rows.slice(0, -1)
}

test('no cell of the CSV is a formula', async () => {
  const texts = ['=1+1', '+1\n2', ' @x', '-y', 'Idee;=1+1;x', 'a, "b"; -5']
  const notes = texts.map((text, at) => note(text, { x: at, frame: '=F', author: '=me' }))
  const rows = splitAt(',', await writeCsv(excerpt([frame('=F', 0), ...notes])).text())
  const guarded = ["'=1+1", "'+1 ↵ 2", "' @x", "'-y", "Idee;'=1+1;x", 'a, "b"; -5']
  expect(rows).toEqual([
    ['Frame', 'Note', 'Author', 'Colour', 'Votes', 'Comments'],
    ...guarded.map((text) => ["'=F", text, "'=me", 'yellow', '0', '']),
  ])
})

test('whichever separator a spreadsheet splits at, each note is one row and holds no formula', async () => {
  const words = fc.string({ unit: fc.constantFrom(...'a1=+-@;,"\' \t\n\r') }).filter((text) => !!text.trim())
  const separators = fc.constantFrom(...SEPARATORS)
  const property = fc.asyncProperty(fc.array(words), separators, separators, async (texts, written, read) => {
    const rows = splitAt(read, await csvOf(texts, written))
    expect(rows).toHaveLength(texts.length + 1)
    expect(rows.flat().filter((cell) => /^( *=|[-+@])/.test(cell))).toEqual([])
  })
  await fc.assert(property, { seed: 1, numRuns: 500 })
})

test('a note that a spreadsheet would turn into a date or another number stays text', async () => {
  const rows = splitAt(',', await csvOf(['1/2', '3-4', '007', '1.10', '42', '3 ideas']))
  expect(rows.slice(1).map((row) => row[1])).toEqual(["'1/2", "'3-4", "'007", "'1.10", '42', '3 ideas'])
})

test.each([
  ['de-DE', ';'],
  ['de-CH', ';'],
  ['es-MX', ','],
  ['en-GB', ','],
])('in %s the CSV is split by “%s”, as Excel is there', async (locale, separator) => {
  onTestFinished(() => speak('en', {}))
  speak(locale, {})
  expect(splitAt(separator, await csvOf(['Idee']))[1]).toEqual(['', 'Idee', '', 'yellow', '0', ''])
})

test('cells become notes in their rows and columns', () => {
  expect(
    notesFromCells(
      [
        ['a', '', 'two\nlines'],
        ['', 'b'],
      ],
      { type: 'note' },
    ).shapes,
  ).toMatchObject([
    { text: 'a', x: 0, y: 0 },
    { text: 'two\nlines', x: 440, y: 0 },
    { text: 'b', x: 220, y: 220 },
  ])
  expect(() => notesFromItems(Array(2001).fill('a'), { type: 'note' })).toThrow('the limit is 2,000')
})

test('lines lose their bullets, and keep their dates and signs', () => {
  expect(itemsIn('- a\n\n• b\n2.\tc\n•')).toEqual(['a', 'b', 'c'])
  const kept = ['1. Mai Feier', '- 5 degrees', '-5 degrees', '- €20', '*important*']
  expect(itemsIn(kept.join('\n'))).toEqual(kept)
})

test('a PDF has a page for each frame, and one more only if something lies outside them', () => {
  const framed = [frame('B', 600), frame('A', 0), note('in', { frame: 'A' })]
  const lefts = (shapes: ShapeInput[]) => pagesOf(excerpt(shapes)).map(({ bounds }) => bounds.minX)
  expect(lefts(framed)).toEqual([0, 600])
  expect(lefts([...framed, note('out', { y: 900 })])).toHaveLength(3)
})
