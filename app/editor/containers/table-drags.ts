import { boundsOfBox, overlaps } from '../../core/board/geometry/bounds'
import { clamp, type Point } from '../../core/board/geometry/point'
import type { Shape } from '../../core/board/shape'
import type { Pointer } from '../input/events'
import type { Parts } from '../parts'
import type { Drag } from '../tools/tool'
import { FRONT } from './cards'
import {
  cellsIn,
  cellsOfLines,
  edgesOf,
  LEAST_EMS,
  moveLines,
  openTable,
  resizeLines,
  type Axis,
  type OpenTable,
  type Spot,
} from './table'

const along = (axis: Axis, { x, y }: Point): number => (axis ? x : y)
export const RESIZE_CURSORS = ['row-resize', 'col-resize'] as const

/** Gives the row and column nearest to a point. */
export function spotFinder(open: OpenTable): (point: Point) => Spot {
  const edges = [edgesOf(open, 0), edgesOf(open, 1)] as const
  const indexAt = (axis: Axis, point: Point): number =>
    clamp(
      edges[axis].findLastIndex((edge) => edge <= along(axis, point)),
      0,
      edges[axis].length - 2,
    )
  return (point) => [indexAt(0, point), indexAt(1, point)]
}

/** Selects the block from the cell that was pressed to the one under the pointer. */
export function blockDrag({ selection }: Parts, open: OpenTable, first: Pointer): Drag {
  const [spotAt, before] = [spotFinder(open), selection.now.shapes]
  return {
    move: ({ point }) => selection.set(cellsIn(open.grid, spotAt(first.point), spotAt(point))),
    release() {},
    cancel: () => selection.set(before),
  }
}

/** The row or column whose far border a pointer is on. A selected table's outer edges stretch all of it instead. */
export function borderAt(
  open: OpenTable,
  { point, reach }: Pointer,
): { axis: Axis; index: number } | undefined {
  const { table } = open
  const near = reach / 2
  if (point.x < table.x || point.y < table.y || point.x > table.maxX + near || point.y > table.maxY + near)
    return
  for (const axis of [1, 0] as const) {
    const edges = edgesOf(open, axis)
    // Zoomed out, the borders would leave nothing of the cells to press.
    const index = edges
      .slice(1, open.isWhole ? -1 : undefined)
      .findIndex(
        (edge, at) => Math.abs(edge - along(axis, point)) <= Math.min(near, (edge - (edges[at] ?? 0)) / 6),
      )
    if (index >= 0) return { axis, index }
  }
  return undefined
}

/** Drags a border. The table is shown as it would be, as far as it is on screen. */
export function borderDrag(parts: Parts, open: OpenTable, axis: Axis, index: number, first: Pointer): Drag {
  const { board, view, toolOverlay } = parts
  const { table, grid } = open
  const cells = cellsOfLines(grid, axis, index)
  const [start, length] = axis ? (['x', 'width'] as const) : (['y', 'height'] as const)
  const [like = table] = cells
  let size = like[length]
  return {
    move({ point }) {
      size = Math.max(LEAST_EMS * like.fontSize, like[length] + along(axis, point) - along(axis, first.point))
      const growth = size - like[length]
      const moved = (shape: Shape): Shape =>
        shape === table || shape[start] === like[start]
          ? { ...shape, [length]: shape[length] + growth }
          : { ...shape, [start]: shape[start] + (shape[start] > like[start] ? growth : 0) }
      const bounds = view.bounds()
      const drafts = [table, ...grid.flat()].flatMap(
        (shape) => (shape && overlaps(shape, bounds) && board.preview(moved(shape))) || [],
      )
      toolOverlay.set({ busy: true, drafts, cursor: RESIZE_CURSORS[axis] })
    },
    release: () => resizeLines(parts, cells, axis, () => size),
  }
}

/** Carries the selection's rows or columns to the gap that a line shows. */
export function lineDrag(parts: Parts, open: OpenTable, axis: Axis, first: Pointer): Drag {
  const { table, grid, from, to } = open
  const edges = edgesOf(open, axis)
  const cells = cellsOfLines(grid, axis, from[axis], to[axis])
  let gap = from[axis]
  return {
    move({ point }) {
      const at = along(axis, point)
      gap = edges.reduce(
        (best, edge, index) => (Math.abs(edge - at) < Math.abs((edges[best] ?? 0) - at) ? index : best),
        0,
      )
      const [edge = 0, travel] = [edges[gap], at - along(axis, first.point)]
      const overhang = 16 / parts.view.zoom
      const guide = axis
        ? [table.minY - overhang, table.maxY + overhang].map((y) => ({ x: edge, y }))
        : [table.minX - overhang, table.maxX + overhang].map((x) => ({ x, y: edge }))
      const [start, bounds] = [axis ? 'x' : 'y', parts.view.bounds()] as const
      const drafts = cells
        .map((cell) => ({ ...cell, [start]: cell[start] + travel, order: FRONT, opacity: 0.85 }))
        .flatMap((cell) => (overlaps(boundsOfBox(cell), bounds) && parts.board.preview(cell)) || [])
      parts.toolOverlay.set({ busy: true, drafts, guides: [guide], cursor: 'grabbing' })
    },
    release() {
      // A colleague may have added a row meanwhile.
      const now = openTable(parts)
      if (!now) return
      const next = cellsOfLines(grid, axis, gap)[0]?.slot?.[axis]
      const found = now.grid.flatMap((row, down) =>
        row.flatMap((cell, across) => (next && cell?.slot?.[axis] === next ? (axis ? across : down) : [])),
      )
      moveLines(parts, now, axis, found[0] ?? edgesOf(now, axis).length - 1)
    },
  }
}
