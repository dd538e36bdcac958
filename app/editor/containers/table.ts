import type { Board } from '../../core/board/board'
import { kindOf } from '../../core/board/kinds'
import { gridOf, type Grid } from '../../core/board/kinds/table'
import type { Shape, ShapePatch } from '../../core/board/shape'
import { fillTable, linesIn, newCell, newLines } from '../../core/board/table-cells'
import type { Selected } from '../selection'
import type { Selecting } from '../parts'

/** 0 is rows, and 1 is columns. */
export type Axis = 0 | 1
/** A row and a column. */
export type Spot = readonly [number, number]

/** A table at one moment, with the block of its cells that is selected. */
export interface OpenTable {
  readonly table: Shape
  readonly grid: Grid
  /** The corners of the block. With the table itself selected, it is all of it. */
  readonly from: Spot
  readonly to: Spot
  readonly isWhole: boolean
}

export const countOf = (grid: Grid, axis: Axis): number => (axis ? (grid[0]?.length ?? 0) : grid.length)

export const spotOn = (axis: Axis, along: number, other: number): Spot =>
  axis ? [other, along] : [along, other]

export function cellsIn(grid: Grid, a: Spot, b: Spot): Shape[] {
  const part = <Item>(items: Item[], axis: Axis): Item[] =>
    items.slice(Math.min(a[axis], b[axis]), Math.max(a[axis], b[axis]) + 1)
  return part(grid, 0).flatMap((row) => part(row, 1).filter((cell) => cell !== undefined))
}

/** The cells of some whole rows or columns. */
export const cellsOfLines = (grid: Grid, axis: Axis, first: number, last = first): Shape[] =>
  cellsIn(grid, spotOn(axis, first, 0), spotOn(axis, last, Infinity))

/** Where each row or column starts on the board, and then where the last one ends. */
export function edgesOf({ table, grid }: OpenTable, axis: Axis): number[] {
  const starts = axis
    ? (grid[0] ?? []).map((_, column) => grid.findLast((row) => row[column])?.[column]?.x ?? 0)
    : grid.map((row) => row.findLast((cell) => cell)?.y ?? 0)
  return [...starts, axis ? table.x + table.width : table.y + table.height]
}

const grids = new WeakMap<Shape, Grid>()

/** A grid with its cells as they are now, unless one has moved or gone, or a gap may have been filled. */
function upToDate(board: Board, grid: Grid): Grid | null {
  let isSame = true
  const fresh = grid.map((row) =>
    row.map((cell) => {
      const now = cell && board.get(cell.id)
      isSame &&= !!now?.laid && now.laid === cell?.laid
      return now
    }),
  )
  return isSame ? fresh : null
}

/** A table's cells are not sorted again for each key. A new row or column makes it larger, and so another shape. */
function gridIn(board: Board, table: Shape): Grid {
  const known = grids.get(table)
  const grid =
    (known && upToDate(board, known)) ?? gridOf(board.childrenOf(table.id).filter(({ slot }) => slot))
  if (grid.length > 0) grids.set(table, grid)
  return grid
}

const opened = new WeakMap<Selected, { open: OpenTable | null; revision: number }>()

function readTable(board: Board, { shapes, only, ids }: Selected): OpenTable | null {
  const isWhole = !!only && !!kindOf(only).hasRows
  const table = isWhole ? only : board.get(shapes[0]?.frame ?? '')
  if (!table || !kindOf(table).hasRows) return null
  if (!isWhole && shapes.some(({ slot, frame }) => !slot || frame !== table.id)) return null
  const grid = gridIn(board, table)
  const [from, to]: [[number, number], [number, number]] = [[Infinity, Infinity], [-1, -1]] // prettier-ignore
  grid.forEach((row, down) =>
    row.forEach((cell, along) => {
      if (!isWhole && !ids.has(cell?.id ?? '')) return
      ;[from[0], from[1]] = [Math.min(from[0], down), Math.min(from[1], along)]
      ;[to[0], to[1]] = [down, Math.max(to[1], along)]
    }),
  )
  return { table, grid, from: to[0] < 0 ? [0, 0] : from, to, isWhole }
}

/** The table that is selected, or whose cells are. Every command asks, so it is kept until something changes. */
export function openTable({ board, selection }: Selecting): OpenTable | null {
  const { now } = selection
  const known = opened.get(now)
  if (known?.revision === board.revision) return known.open
  const open = readTable(board, now)
  opened.set(now, { open, revision: board.revision })
  return open
}

/** Selects a block. A gap at a lone spot gets its cell first, which is no step to undo. */
export function selectBlock(parts: Selecting, table: Shape, a: Spot, b = a): void {
  const { board, selection } = parts
  const read = (): Grid => gridIn(board, board.get(table.id) ?? table)
  let cells = cellsIn(read(), a, b)
  if (cells.length === 0 && a === b && !board.restriction.get() && board.mayChange(table)) {
    board.edit((edit) => fillTable(edit, table.id, read(), [[{}]], [...a]), { isUndoable: false })
    cells = cellsIn(read(), a, b)
  }
  if (cells.length > 0) selection.set(cells)
}

/** Adds a row or column at an index, and selects its cell beside the selection. */
export function addLine(parts: Selecting, { table, grid, from }: OpenTable, axis: Axis, at: number): void {
  const other = axis ? 0 : 1
  const [line] = newLines(linesIn(grid, axis), at, 1)
  const crossing = grid.length > 0 ? linesIn(grid, other) : newLines([], 0, 1)
  if (!line) return
  parts.board.edit((edit) =>
    edit.add(crossing.map((one) => (axis ? newCell(table.id, one, line) : newCell(table.id, line, one)))),
  )
  selectBlock(parts, table, spotOn(axis, at, from[other]))
}

/** Deletes the rows or columns that the selection touches, and with the last of them the table. */
export function removeLines(parts: Selecting, { table, grid, from, to }: OpenTable, axis: Axis): void {
  const left = countOf(grid, axis) - (to[axis] - from[axis] + 1)
  const cells = cellsOfLines(grid, axis, from[axis], to[axis])
  parts.board.edit((edit) => edit.remove([...cells, ...(left > 0 ? [] : [table])].map(({ id }) => id)))
  if (left > 0) selectBlock(parts, table, spotOn(axis, Math.min(from[axis], left - 1), from[axis ? 0 : 1]))
}

/** Moves the selection's rows or columns to the gap before an index. */
export function moveLines(
  { board }: Selecting,
  { grid, from, to }: OpenTable,
  axis: Axis,
  gap: number,
): void {
  if (gap < 0 || gap > countOf(grid, axis) || (gap >= from[axis] && gap <= to[axis] + 1)) return
  const places = newLines(linesIn(grid, axis), gap, to[axis] - from[axis] + 1)
  board.edit((edit) =>
    places.forEach(({ rank }, index) => {
      for (const { id } of cellsOfLines(grid, axis, from[axis] + index))
        edit.update(id, axis ? { columnOrder: rank } : { rowOrder: rank })
    }),
  )
}

/** No row or column gets narrower than this many ems. */
export const LEAST_EMS = 2

export function resizeLines(
  { board }: Selecting,
  cells: readonly Shape[],
  axis: Axis,
  sizeFor: (now: number) => number,
  mergeKey?: unknown,
): void {
  const least = LEAST_EMS * (cells[0]?.fontSize ?? 0)
  const patchFor = ({ width, height }: Shape): ShapePatch =>
    axis ? { width: Math.max(least, sizeFor(width)) } : { height: Math.max(least, sizeFor(height)) }
  board.edit((edit) => cells.forEach((cell) => edit.update(cell.id, patchFor(cell))), { mergeKey })
}

/** Writes a block into the table from the selection's corner on, and selects it. One cell fills all that is selected. */
export function pasteBlock(
  parts: Selecting,
  open: OpenTable,
  block: readonly (readonly ShapePatch[])[],
): void {
  const { table, grid, from, to } = open
  const [first = []] = block
  if (block.length === 1 && first.length === 1) {
    parts.board.edit((edit) => cellsIn(grid, from, to).forEach(({ id }) => edit.update(id, first[0] ?? {})))
    return
  }
  parts.board.edit((edit) => fillTable(edit, table.id, grid, block, [...from]))
  selectBlock(parts, table, from, [from[0] + block.length - 1, from[1] + first.length - 1])
}
