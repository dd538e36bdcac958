import { orderKeys } from './document/order'
import type { Edit } from './edit'
import { cell } from './kinds/arranged'
import { rankOf, usual, type Grid } from './kinds/table'
import { newId } from './new-id'
import type { NamedInput, Shape, ShapePatch } from './shape'

/** A row or a column. */
export interface Line {
  readonly name: string
  /** Where it stands among the others. */
  readonly rank: string
  /** The cell whose size and type a new cell in this line takes. */
  readonly like?: Shape
}

/** The rows (0) or columns (1) of a table. */
export function linesIn(grid: Grid, axis: 0 | 1): Line[] {
  const lines = axis ? (grid[0]?.map((_, column) => grid.map((row) => row[column])) ?? []) : grid
  return lines.map((line) => {
    const cells = line.filter((one) => one !== undefined)
    const like = cells.at(-1)
    return { name: like?.slot?.[axis] ?? '', rank: usual(cells.map((one) => rankOf(one, axis))) ?? '', like }
  })
}

/** New lines to go in at an index. Their names end at random, so that two people's never become one line. */
export function newLines(lines: readonly Line[], at: number, count: number): Line[] {
  const [before, after] = [lines[at - 1], lines[at]]
  let below = before?.rank ?? null
  return Array.from({ length: count }, () => {
    do below = orderKeys(below, after?.rank ?? null, 1)[0] ?? ''
    while (after?.rank.startsWith(below))
    below += `${newId().replace(/[\W_]/g, '').slice(0, 4)}1`
    return { name: below, rank: below, like: (before ?? after)?.like }
  })
}

export function newCell(table: string, row: Line, column: Line): NamedInput {
  const { like } = column
  return {
    id: newId(),
    type: 'cell',
    frame: table,
    ...cell.firstStyle,
    ...cell.firstSize,
    ...(like && { width: like.width, font: like.font, fontSize: like.fontSize, align: like.align }),
    ...(row.like && { height: row.like.chosen?.height }),
    slot: [row.name, column.name],
    rowOrder: row.rank === row.name ? null : row.rank,
    columnOrder: column.rank === column.name ? null : column.rank,
  }
}

/** Writes a block of cells from a row and column on, with the new rows and columns that it needs. */
export function fillTable(
  edit: Pick<Edit, 'add' | 'update'>,
  table: string,
  grid: Grid,
  block: readonly (readonly ShapePatch[])[],
  [top, left] = [0, 0],
): void {
  const across = block.reduce((most, { length }) => Math.max(most, length), 0)
  const [rows = [], columns = []] = ([0, 1] as const).map((axis) => {
    const lines = linesIn(grid, axis)
    const missing = (axis ? left + across : top + block.length) - lines.length
    return [...lines, ...newLines(lines, lines.length, missing)]
  })
  const added = rows.flatMap((row, down) =>
    columns.flatMap((column, along) => {
      const [known, patch] = [grid[down]?.[along], block[down - top]?.[along - left]]
      if (known && patch) edit.update(known.id, patch)
      const isGap = down < grid.length && along < (grid[0]?.length ?? 0)
      return known || (isGap && !patch) ? [] : { ...newCell(table, row, column), ...patch }
    }),
  )
  edit.add(added)
}
