import Papa from 'papaparse'
import { titleOf } from '../../board/voting/spec'
import { t } from '../../language/translate'
import { commentLine, labelsOf, sectionsOf, standInFor, type Entry } from './notes'
import { plainTextOf } from './plain-text'
import { regionalSeparator, SEPARATORS, type Excerpt, type ExportLook } from './request'

/** Without this, Excel reads a CSV file in the machine's own encoding. */
const BYTE_ORDER_MARK = '\ufeff'
const LINE_BREAK = ' ↵ '
/** What a spreadsheet takes for a formula. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/
/** What it would rewrite as a date, a time or another number: 1/2, 3-4, 1.10, 007, 1e5. */
const NUMERIC = /^(?![1-9]\d{0,10}$|0$)\s*[.,(]?\d[\d\s.,:/e)%+-]*$/i

/**
 * A cell that stays text, in its row. Excel splits at its own region's separator, whatever the file uses, and then
 * heeds no quotes: so what follows any other separator is guarded too, and no line break is written.
 */
function guarded(text: string, separator: string): string {
  const others = [...SEPARATORS, '\t'].filter((other) => other !== separator).join('')
  const cell = text
    .replace(/\r\n?|\n/g, LINE_BREAK)
    .replace(new RegExp(`[${others}](?="|$)`, 'g'), '$& ')
    .replace(new RegExp(`[${others}](?= *[=＝]|[-+@＋－＠])`, 'g'), "$&'")
  return FORMULA.test(cell) || NUMERIC.test(cell) ? `'${cell}` : cell
}

/** Each row's cells from the note on. A table's row goes as one note. */
function rowsOf(entry: Entry, scores: readonly ReadonlyMap<string, number>[]): string[][] {
  if (entry.kind === 'prose') return []
  if (entry.kind === 'table') {
    const lines = entry.rows.map((row) => row.map((cell) => (cell ? plainTextOf(cell) : '')))
    return lines
      .filter((row) => row.some(Boolean))
      .map((row) => [row.join(' | '), '', '', '0', '', ...scores.map(() => '0')])
  }
  const { shape, depth = 0 } = entry
  const words =
    '– '.repeat(depth) + [standInFor(shape) ?? plainTextOf(shape), labelsOf(shape)].filter(Boolean).join(' ')
  const thread = shape.comments.map(commentLine).join('\n')
  return [
    [
      words,
      shape.author,
      shape.fill,
      String(shape.votes),
      thread,
      ...scores.map((score) => String(score.get(shape.id) ?? 0)),
    ],
  ]
}

export function writeCsv(
  excerpt: Excerpt,
  { separator = regionalSeparator() }: Pick<ExportLook, 'separator'> = {},
): Blob {
  const votes = excerpt.rounds?.filter(({ spec, isOpen }) => spec.kind === 'dots' && !isOpen) ?? []
  // The column of votes has the latest. If there were several, each also gets a column of its own.
  const rounds = votes.length > 1 ? votes : []
  const scores = rounds.map(({ results }) => new Map(results.map(({ key, count }) => [key, count])))
  const rows = sectionsOf(excerpt.shapes).flatMap(({ path, entries }) =>
    entries
      .flatMap((entry) => rowsOf(entry, scores))
      .map((row) => [path.join(' / '), ...row].map((cell) => guarded(cell, separator))),
  )
  const header = [
    t('Frame'),
    t('Note'),
    t('Author'),
    t('Colour'),
    t('Votes'),
    t('Comments'),
    ...rounds.map(({ spec }, at) => guarded(`${titleOf(spec)} (${at + 1})`, separator)),
  ]
  return new Blob([
    BYTE_ORDER_MARK,
    Papa.unparse([header, ...rows], { quotes: true, delimiter: separator }),
    '\r\n',
  ])
}
