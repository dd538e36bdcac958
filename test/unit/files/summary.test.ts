import { expect, test } from 'vitest'
import { readMarkdown } from '../../../app/core/board/text/markdown-reader'
import { writeCsv } from '../../../app/core/files/export/csv'
import { excerptOfBoard } from '../../../app/core/files/export/excerpt'
import { pagesOf } from '../../../app/core/files/export/sheets'
import { UNWATCHED } from '../../../app/core/files/job'
import { asHtml } from '../../../app/core/files/summary/html'
import { asMarkdown } from '../../../app/core/files/summary/markdown'
import { asPages } from '../../../app/core/files/summary/pages'
import { summaryOf } from '../../../app/core/files/summary/summary'
import { newBoard } from './harness'

const MARKUP = '<img src=x onerror="a()">'
const said = (text, resolved) => ({ id: `c${+resolved}`, author: 'Ben', text, number: +resolved, resolved })
const round = (question, count) => ({
  spec: { kind: 'dots', question, budget: 3 },
  voters: 2,
  results: [{ key: 'note', label: 'Slow', count }],
})

function workshop() {
  const board = newBoard()
  // prettier-ignore
  board.edit((edit) => edit.add([
    { id: 'frame', type: 'frame', width: 900, height: 900, text: 'Form', steps: [{ id: 's', order: 'a0', name: 'Write', minutes: 5 }] },
    { type: 'text', frame: 'frame', text: 'A hint', skipped: true },
    { type: 'rectangle', frame: 'frame', y: 50, width: 200, height: 60, text: 'Decision: cut the form' },
    { id: 'note', type: 'note', frame: 'frame', y: 200, width: 200, height: 200, text: 'Slow', votes: 1, comments: [said(MARKUP, false), said('Old', true)] },
    { type: 'text', frame: 'frame', y: 500, ...readMarkdown('- [x] Ask\n- [ ] Tell') },
  ]))
  return { ...excerptOfBoard(board), title: 'Plan', rounds: [round('First', 4), round('Run-off', 1)] }
}

test('the summary has the steps, the content, each vote apart, and what is still open', () => {
  expect(asMarkdown(summaryOf(workshop())).trim().split('\n\n')).toEqual([
    ...['# Plan', '## Agenda', '1. Write (5 min)'],
    ...['## Form', '- Decision: cut the form\n- Slow', '- [x] Ask\n- [ ] Tell', '## Votes and polls'],
    ...['### First', '2 people have voted', '| Note | Votes |\n| --- | --- |\n| Slow | 4 |'],
    ...['### Run-off', '2 people have voted', '| Note | Votes |\n| --- | --- |\n| Slow | 1 |'],
    ...['## Still to do', '- [ ] Tell (Form)', '## Open comments'],
    '- **Slow** (Form)\n  - Ben: \\<img src=x onerror="a()"\\>',
  ])
})

test('formatted text nests its lists, and keeps markup as text', () => {
  expect(asHtml(summaryOf(workshop()))).toContain(
    '<ul><li><strong>Slow</strong> (Form)<ul><li>Ben: &#60;img src=x onerror=&#34;a()&#34;&#62;</li></ul></li></ul>',
  )
})

test('CSV has a column for each of several votes', async () => {
  expect(await writeCsv(workshop()).text()).toMatch(/"First \(1\)","Run-off \(2\)"\r\n.*"Slow".*,"4","1"\r\n/)
})

test('a text and a cell that are longer than a page go on over the next, and lose no line', async () => {
  const lines = Array.from({ length: 120 }, (_, at) => `line${at}`)
  const content = { text: lines.join('\n') }
  const blocks = [
    { kind: 'text', content, under: 1 },
    { kind: 'table', rows: [[{ text: '' }], [content]] },
  ]
  const pages = pagesOf({ title: '', shapes: await asPages(blocks, newBoard(), UNWATCHED) })
  const written = pages.flatMap(({ shapes }) => shapes.flatMap(({ label }) => label?.lines ?? []))
  expect(written.map(({ text }) => text).filter((text) => text.startsWith('line'))).toEqual([
    ...lines,
    ...lines,
  ])
  expect(new Set(pages.map(({ bounds }) => bounds.maxY - bounds.minY))).toEqual(new Set([1123]))
})
