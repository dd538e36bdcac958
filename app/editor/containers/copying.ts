import { isTopic } from '../../core/board/kinds'
import type { Shape } from '../../core/board/shape'
import type { Copied, Selecting } from '../parts'
import { laidIn } from './cards'
import { openTable } from './table'

/** What a spreadsheet would run. A signed number is only a number. */
const FORMULA = /^\s*(?![-+][\d.,]+%?\s*$)[=+\-@＝＋－＠]/

const escaped = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)
const quoted = (text: string): string => (/[\t\n"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text)

function wordsOf(cell: Shape | undefined): string {
  const text = cell?.text ?? ''
  return FORMULA.test(text) ? `'${text}` : text
}

/** Cells as a spreadsheet takes them, and a branch as an indented list. The HTML carries `shapes` for a board. */
export function copiedForOthers(parts: Selecting, shapes: string): Copied | undefined {
  const [open, { only }] = [openTable(parts), parts.selection.now]
  const mark = `data-meshboard="${shapes}"`
  if (open) {
    const { grid, from, to } = open
    const rows = grid.slice(from[0], to[0] + 1).map((row) => row.slice(from[1], to[1] + 1).map(wordsOf))
    const cellOf = (text: string): string =>
      `<td>${escaped(text).replaceAll('\n', '<br style="mso-data-placement:same-cell">')}</td>`
    return {
      text: rows.map((row) => row.map(quoted).join('\t')).join('\n'),
      html: `<table ${mark}>${rows.map((row) => `<tr>${row.map(cellOf).join('')}</tr>`).join('')}</table>`,
    }
  }
  if (!only || !isTopic(only)) return undefined
  const oneLine = ({ text }: Shape): string => text.replace(/\s+/g, ' ')
  const linesOf = (topic: Shape, indent: string): string[] => [
    `${indent}- ${oneLine(topic)}`,
    ...laidIn(parts.board, topic).flatMap((child) => linesOf(child, `${indent}  `)),
  ]
  function itemOf(topic: Shape): string {
    const below = laidIn(parts.board, topic).map(itemOf).join('')
    return `<li>${escaped(oneLine(topic))}${below && `<ul>${below}</ul>`}</li>`
  }
  return { text: linesOf(only, '').join('\n'), html: `<ul ${mark}>${itemOf(only)}</ul>` }
}
