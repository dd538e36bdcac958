import { stroked, type Figure, type Look } from '../drawing/figure'
import { paintOf, type Theme } from '../palette'
import type { Shape } from '../shape'
import { inBold } from '../text/in-bold'
import { breakText, placeText } from '../text/text-block'
import { boxOutline } from './closed-shape'
import { EDGE, PAPER } from './frame'
import type { Arrange, Form } from './kind'

/** A cell is missing where one person's new row crosses another's new column. */
export type Grid = (Shape | undefined)[][]

/** What most of a line's cells say, so that one added while the line was moved or resized goes along. */
export const usual = <Value>(values: Value[]): Value | undefined =>
  values.sort((a, b) => (a < b ? -1 : a > b ? 1 : 0))[(values.length - 1) >> 1]

/** Where a cell's row (0) or column (1) stands among the others. */
export const rankOf = (cell: Shape, axis: 0 | 1): string =>
  (axis ? cell.columnOrder : cell.rowOrder) ?? cell.slot?.[axis] ?? ''

/** The names and cells of the rows (0) or columns (1), in their order. */
function linesOf(cells: readonly Shape[], axis: 0 | 1): [name: string, cells: Shape[]][] {
  const lines = new Map<string, Shape[]>()
  for (const cell of cells) {
    const name = cell.slot?.[axis]
    if (name && !lines.get(name)?.push(cell)) lines.set(name, [cell])
  }
  return [...lines]
    .map((line) => ({ line, key: `${usual(line[1].map((cell) => rankOf(cell, axis)))} ${line[0]}` }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ line }) => line)
}

/** Cells name their row and column, so one person's new row and another's new column both survive. */
export function gridOf(cells: readonly Shape[]): Grid {
  const columns = new Map(linesOf(cells, 1).map(([name], index) => [name, index]))
  return linesOf(cells, 0).flatMap(([, line]) => {
    const rows: Grid = []
    // Two people who fill one gap at once each keep their cell.
    for (const cell of line.sort((a, b) => (a.id < b.id ? -1 : 1))) {
      const column = columns.get(cell.slot?.[1] ?? '') ?? 0
      let row = rows.find((one) => !one[column])
      if (!row) rows.push((row = Array.from({ length: columns.size })))
      row[column] = cell
    }
    return rows
  })
}

const arrange: Arrange = (table, childrenOf, fit, place) => {
  const rows = gridOf(childrenOf(table))
  const widths =
    rows[0]?.map((_, column) => usual(rows.flatMap((row) => row[column]?.width ?? [])) ?? 0) ?? []
  let [x, y] = [table.x, table.y]
  for (const row of rows) {
    const depth = table.header && row === rows[0] ? 1 : 2
    const height = row.reduce(
      (most, cell, column) => Math.max(most, cell ? fit(cell, { width: widths[column], depth }).height : 0),
      usual(row.flatMap((cell) => cell?.height ?? [])) ?? 0,
    )
    x = table.x
    widths.forEach((width, column) => {
      if (row[column]) place(row[column], { x, y, width, height, depth })
      x += width
    })
    y += height
  }
  // One whose cells are all gone stays large enough to be found and deleted.
  place(table, { x: table.x, y: table.y, width: x - table.x || 160, height: y - table.y || 40, depth: 0 })
}

export const isHeader = ({ slot, laid }: Shape): boolean => !!slot && laid?.depth === 1

const paperOf = (shape: Shape, theme: Theme): string =>
  paintOf(shape.fill === 'none' && isHeader(shape) ? 'grey' : shape.fill, 'fill', theme) ?? PAPER[theme]

const figures = (shape: Shape, { theme }: Look): Figure[] => [
  { ...stroked((path) => boxOutline(shape, path), EDGE[theme], 1), fill: paperOf(shape, theme) },
]

export const table: Form = { arrange, cover: paperOf, figures }

export const cell: Form = {
  cover: paperOf,
  figures,
  layOut(shape, measure) {
    const padding = shape.fontSize * 0.625
    const width = Math.max(shape.width - 2 * padding, shape.fontSize)
    const paragraphs = breakText(
      shape.text,
      isHeader(shape) ? { ...shape, runs: inBold(shape) } : shape,
      width,
      measure,
    )
    const height = Math.max(shape.height, paragraphs.height + 2 * padding)
    return {
      label: placeText(paragraphs, { x: padding, y: 0, width, height }, 'center'),
      box: { x: shape.x, y: shape.y, width: shape.width, height },
    }
  },
}
