import Papa from 'papaparse'
import { expect, test } from 'vitest'
import type { ShapeInput } from '../../../app/core/board/shape'
import { writeCsv, writeMarkdown } from '../../../app/core/files/export/notes'
import { pagesOf } from '../../../app/core/files/export/sheets'
import { notesFromCells, notesFromLines } from '../../../app/core/files/import/notes'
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
    '# Retro\n\n## Good\n\n- first  \n  \\# line (Ada)\n- second\n\n## Bad\n\n- \\<img src=x\\> \\[a\\](b)\n\n## Not in a frame\n\n- 1\\. loose\n',
  )
})

test('no cell of the CSV is a formula', async () => {
  const texts = ['=1+1', '+1\n2', ' @x', '-y', 'a, "b";=c']
  const notes = texts.map((text, at) => note(text, { x: at, frame: '=F', author: '=me' }))
  const { data } = Papa.parse(await writeCsv(excerpt([frame('=F', 0), ...notes])).text(), {
    skipEmptyLines: true,
  })
  const expected = ["'=1+1", "'+1\n2", "' @x", "'-y", 'a, "b";=c'].map((text) => [
    "'=F",
    text,
    "'=me",
    'yellow',
    '0',
    '',
  ])
  expect(data).toEqual([['Frame', 'Note', 'Author', 'Colour', 'Votes', 'Comments'], ...expected])
})

test('cells become notes in their rows and columns', () => {
  expect(notesFromCells('a\t\t"two\r\nlines"\r\n\tb\t\r\n', { type: 'note' }).shapes).toMatchObject([
    { text: 'a', x: 0, y: 0 },
    { text: 'two\nlines', x: 440, y: 0 },
    { text: 'b', x: 220, y: 220 },
  ])
  const quoted = notesFromCells('"Hi" she said\tb\nc\td', { type: 'note' })
  expect(quoted.shapes.map(({ text }) => text)).toEqual(['"Hi" she said', 'b', 'c', 'd'])
})

test('lines become notes without their bullets', () => {
  const { shapes } = notesFromLines('- a\n\n2. b\n-5 degrees', { type: 'note' })
  expect(shapes.map(({ text }) => text)).toEqual(['a', 'b', '-5 degrees'])
  expect(() => notesFromLines('a\n'.repeat(2001), { type: 'note' })).toThrow('the limit is 2,000')
})

test('a PDF has a page for each frame, and one more only if something lies outside them', () => {
  const framed = [frame('B', 600), frame('A', 0), note('in', { frame: 'A' })]
  const lefts = (shapes: ShapeInput[]) => pagesOf(excerpt(shapes)).map(({ bounds }) => bounds.minX)
  expect(lefts(framed)).toEqual([0, 600])
  expect(lefts([...framed, note('out', { y: 900 })])).toHaveLength(3)
})
