import { clamp } from '../../board/geometry/point'
import { newId } from '../../board/new-id'
import { LIMITS } from '../../board/shape'
import { newCell, newLines } from '../../board/table-cells'
import { looseDrawing, type Drawing } from '../drawing'
import { FILE_LIMITS } from '../limits'
import { Refusal } from '../refusal'
import { withTitle, type Rows } from './notes'

const ROW_HEIGHT = 40
/** A column is about as wide as its longest line, reckoned from the count of its letters. */
const WIDTH = { letter: 9.5, padding: 24, least: 80, most: 340 }

/** Refuses cells that no table takes, and gives how many columns they have. */
export function checkCells(rows: Rows): number {
  const across = rows.reduce((most, { length }) => Math.max(most, length), 0)
  if (across * rows.length > FILE_LIMITS.pastedCells) throw new Refusal('cells')
  if (rows.some((row) => row.some(({ length }) => length > LIMITS.textLength))) throw new Refusal('text')
  return across
}

/** Without the empty rows and columns that a spreadsheet's selection ends in. */
export function trimmed(rows: Rows): Rows {
  const isFilled = (cell: string): boolean => cell.trim() !== ''
  const across = rows.reduce((most, row) => Math.max(most, row.findLastIndex(isFilled) + 1), 0)
  return rows.slice(0, rows.findLastIndex((row) => row.some(isFilled)) + 1).map((row) => row.slice(0, across))
}

/** Letters of East Asian scripts are twice as wide. */
const lettersIn = (line: string): number => line.replace(/[\u2e80-\ud7af]/g, '..').length

/** A table of the cells, with the first row as its header, under the title if there is one. */
export function tableFromCells(cells: Rows, title = ''): Drawing {
  const rows = trimmed(cells)
  const columns = newLines([], 0, checkCells(rows))
  if (columns.length === 0) return withTitle(looseDrawing([]), title)
  let width = 0
  const places = columns.map((column, along) => {
    const lines = rows.flatMap((row) => row[along]?.split('\n') ?? [])
    const letters = lines.reduce((most, line) => Math.max(most, lettersIn(line)), 0)
    const own = clamp(Math.round(letters * WIDTH.letter) + WIDTH.padding, WIDTH.least, WIDTH.most)
    width += own
    return { column, x: width - own, width: own }
  })
  const table = {
    id: newId(),
    type: 'table',
    width,
    height: rows.length * ROW_HEIGHT,
    header: rows.length > 1,
  }
  const shapes = newLines([], 0, rows.length).flatMap((row, down) =>
    places.map(({ column, ...place }, along) => ({
      ...newCell(table.id, row, column),
      ...place,
      y: down * ROW_HEIGHT,
      text: rows[down]?.[along]?.trim() ?? '',
    })),
  )
  return withTitle(looseDrawing([table, ...shapes]), title)
}
