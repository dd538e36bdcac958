import { marked } from 'marked'
import { expect, test } from 'vitest'
import { packInk } from '../../../app/core/board/ink'
import { placeLine } from '../../../app/core/board/placement'
import type { ShapeInput } from '../../../app/core/board/shape'
import { DEFAULT_LOOK, type Format } from '../../../app/core/files/export/request'
import { pagesOf } from '../../../app/core/files/export/sheets'
import { writeFile } from '../../../app/core/files/export/write-file'
import { writeMeshboard } from '../../../app/core/files/meshboard'
import { UNWATCHED } from '../../../app/core/files/job'
import { wordNotices } from '../../../app/core/files/notices'
import { newBoard, opened, scene, box } from './harness'

const comments = [{ id: 'c', author: 'Ben', text: 'Why?', number: 1, resolved: false }]
const ink = packInk([0, 40, 80].map((x) => ({ x, y: 0, pressure: 0.5 })))
const cell = (row: number, column: number, text: string): ShapeInput => ({
  ...{ id: `cell${row}${column}`, type: 'cell', frame: 'table', width: 100, height: 40, text },
  slot: [`a${row}`, `a${column}`],
})

// prettier-ignore
const WORKSHOP: ShapeInput[] = [
  { id: 'frame', type: 'frame', width: 900, height: 900, text: 'Maths', paper: 'squared', fill: 'blue' },
  { id: 'note', type: 'note', width: 200, height: 200, fill: 'yellow', text: 'Idea', author: 'Ada', votes: 3, comments, link: 'https://example.org/' },
  { id: 'mark', type: 'highlighter', ...ink, stroke: 'yellow' },
]

// prettier-ignore
const STRUCTURED: ShapeInput[] = [
  { id: 'outer', type: 'frame', width: 900, height: 900, text: 'Year' },
  { id: 'inner', type: 'frame', frame: 'outer', x: 10, y: 10, width: 600, height: 600, text: 'May' },
  { id: 'table', type: 'table', frame: 'inner', x: 20, y: 20 },
  cell(0, 0, 'Who'), cell(0, 1, 'What'), cell(1, 0, 'Ada'), cell(1, 1, 'a|b\nc'),
  { id: 'list', type: 'note', frame: 'inner', x: 20, y: 300, width: 200, height: 200, fill: 'yellow', author: 'Ada', text: 'Buy\ngreen tea and some more\nmilk',
    runs: [{ length: 3, bold: true }, { length: 1 }, { length: 28, block: 'number' }] },
]

function excerptOf(shapes: ShapeInput[]) {
  const board = newBoard()
  board.edit((edit) => edit.add(shapes))
  return { title: 'Plan', shapes: board.all() }
}

async function exported(format: Format, shapes: ShapeInput[]) {
  const printers = { fonts: [], meshboard: writeMeshboard, png: () => new Blob(), pdf: () => new Blob() }
  const ports = { get: async () => undefined, printers }
  const { content, notices } = await writeFile(format, excerptOf(shapes), DEFAULT_LOOK, ports, UNWATCHED)
  return { content, notices, text: await content.text() }
}

async function elementsOf(shapes: ShapeInput[]) {
  const { elements } = JSON.parse((await exported('excalidraw', shapes)).text)
  return Object.fromEntries(elements.map((element: { id: string }) => [element.id, element]))
}

test('comments, votes, ruling and a highlight come back from Excalidraw as they were', async () => {
  const { shapes } = await opened((await exported('excalidraw', WORKSHOP)).content)
  expect(shapes).toMatchObject([
    { type: 'frame', paper: 'squared', fill: 'blue' },
    { type: 'note', votes: 3, comments, author: 'Ada' },
    { type: 'highlighter', stroke: 'yellow', opacity: 1, strokeWidth: 2 },
  ])
})

test('a thread on empty canvas comes back from Excalidraw in its place', async () => {
  const pin = { type: 'pin', x: 30, y: 40, comments: [{ ...comments[0], at: 1e12, edited: true }] }
  const { shapes } = await opened((await exported('excalidraw', [{ id: 'pin', ...pin }])).content)
  expect(shapes).toMatchObject([pin])
})

test('a yellow highlight is as yellow in Excalidraw, and keeps a colour that it is given there', async () => {
  const { mark } = await elementsOf(WORKSHOP)
  expect(mark).toMatchObject({ strokeColor: '#ffd500', opacity: 38 })
  const { shapes } = await opened(scene([{ ...mark, strokeColor: '#00ff00' }]))
  expect(shapes).toMatchObject([{ type: 'highlighter', stroke: '#00ff00' }])
})

test('unsound extras in an Excalidraw file are ignored', async () => {
  const meshboard = { votes: -1, comments: 'many', paper: 'lined', type: 'image' }
  const { shapes } = await opened(scene([box('a', { customData: { meshboard } })]))
  expect(shapes).toMatchObject([{ type: 'rectangle', votes: 0, comments: [], paper: 'plain' }])
})

test.each<[Format, string]>([
  ['png', 'Left out of this file: comments, votes, and links.'],
  ['svg', 'Left out of this file: comments and votes.'],
  ['pdf', 'Left out of this file: comments and votes.'],
  ['markdown', 'Left out of this file: drawings.'],
  ['csv', 'Left out of this file: links and drawings.'],
  [
    'excalidraw',
    'into Meshboard: comments, votes, the names on notes, and the colours and ruling of frames.',
  ],
])('%s says what it does not show', async (format, words) => {
  expect(wordNotices((await exported(format, WORKSHOP)).notices)).toContain(words)
  expect(
    (await exported(format, [{ type: 'note', text: 'Plain', width: 200, height: 200 }])).notices,
  ).toEqual({})
})

test('an arrow that Excalidraw cannot keep tied is counted', async () => {
  const end = { shape: 'peak', anchor: { x: 0.5, y: 0.5 }, exact: false }
  const arrow = {
    type: 'arrow',
    ...placeLine([
      { x: 300, y: 0 },
      { x: 0, y: 0 },
    ]),
    end,
  }
  const { notices } = await exported('excalidraw', [
    { id: 'peak', type: 'triangle', width: 90, height: 90 },
    arrow,
  ])
  expect(notices).toEqual({ untied: 1 })
})

test('a board file keeps tables, nested frames and formatting', async () => {
  const { content, notices } = await exported('meshboard', STRUCTURED)
  const kept = excerptOf(STRUCTURED).shapes.map(({ type, frame, slot, runs, x, y, height }) => ({
    type,
    frame,
    slot,
    runs,
    x,
    y,
    height,
  }))
  expect((await opened(content)).shapes).toMatchObject(kept)
  expect(notices).toEqual({})
})

test('Markdown has tables, a deeper heading for an inner frame, and formatting', async () => {
  const html = (await marked((await exported('markdown', STRUCTURED)).text)).replaceAll('\n', '')
  expect(html).toContain('<h2>Year</h2><h3>May</h3><table><thead><tr><th>Who</th><th>What</th>')
  expect(html).toContain('<td>Ada</td><td>a|b<br>c</td>')
  expect(html).toContain(
    '<strong>Buy</strong></p><ol><li>green tea and some more</li><li>milk</li></ol><p>(Ada)</p>',
  )
})

test('CSV names a frame by its path, has a row for each of a table’s, and spells out lists', async () => {
  const { text, notices } = await exported('csv', STRUCTURED)
  expect(text.split('\r\n').slice(1, -1)).toEqual([
    '"Year / May","Who | What","","","0",""',
    '"Year / May","Ada | a|b ↵ c","","","0",""',
    '"Year / May","Buy ↵ 1. green tea and some more ↵ 2. milk","Ada","yellow","0",""',
  ])
  expect(notices).toEqual({ leftOut: ['formatting', 'tables'] })
})

test('Excalidraw gets a table as a group of boxes, frames side by side, and lists spelled out', async () => {
  const elements = await elementsOf(STRUCTURED)
  const inTable = { frameId: 'inner', groupIds: ['table-table'] }
  expect(elements).toMatchObject({
    inner: { type: 'frame', frameId: null },
    table: { type: 'rectangle', ...inTable },
    cell01: { type: 'rectangle', x: 120, y: 20, ...inTable },
    'cell01-label': { text: 'What', containerId: 'cell01', ...inTable },
    'list-label': {
      text: 'Buy\n1. green tea and\nsome more\n2. milk',
      originalText: 'Buy\n1. green tea and some more\n2. milk',
    },
  })
  expect((await exported('excalidraw', STRUCTURED)).notices.leftOut).toEqual([
    'formatting',
    'nesting',
    'tables',
  ])
})

test('an SVG draws a table’s words, and a PDF has a page for an inner frame too', async () => {
  expect((await exported('svg', STRUCTURED)).text).toMatch(/>Who<.*>What<.*>Ada</s)
  expect(
    pagesOf(excerptOf(STRUCTURED))
      .map(({ bounds }) => bounds.maxX)
      .sort(),
  ).toEqual([610, 900])
})
