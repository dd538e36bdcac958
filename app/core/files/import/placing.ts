import { offsetBeside } from '../../board/beside'
import type { Board } from '../../board/board'
import { withContent } from '../../board/containers'
import {
  boundsOfBox,
  boxOf,
  centerOf,
  encloses,
  expand,
  unionOf,
  type Bounds,
} from '../../board/geometry/bounds'
import { add, ORIGIN, subtract, type Point } from '../../board/geometry/point'
import { LIMITS } from '../../board/shape'
import { extentOfShapes, type Drawing, type FileShape } from '../drawing'
import { inSlices, UNWATCHED } from '../job'
import { inRows } from '../rows'

const GAP = 40

/** No move if the place is free, and otherwise a move to the right of all that is on the board. */
function clearOf(board: Board, wanted: Bounds): Point {
  const taken = board.bounds()
  if (!taken || !board.hasAnyWithin(expand(wanted, 1))) return ORIGIN
  const x = Math.round(taken.maxX + 3 * GAP - wanted.minX)
  return wanted.maxX + x > LIMITS.coordinate ? ORIGIN : { x, y: Math.round(taken.minY - wanted.minY) }
}

/** No move, unless the same thing was put here before, which `first` would then hide. */
function clearOfTwin(board: Board, wanted: Bounds, first: Point & { readonly type?: string }): Point {
  const there = board.search(wanted)
  const twin = there.find(({ type, x, y }) => type === first.type && Math.hypot(x - first.x, y - first.y) < 4)
  if (!twin) return ORIGIN
  const others = there.filter((shape) => shape !== twin && encloses(expand(wanted, GAP), shape))
  return offsetBeside(board, [twin, ...withContent(board, [twin, ...others])], ORIGIN)
}

async function moved(drawing: Drawing, { x, y }: Point): Promise<Drawing> {
  if (x === 0 && y === 0) return drawing
  const shapes: FileShape[] = []
  await inSlices(drawing.shapes, UNWATCHED, (shape) =>
    shapes.push({ ...shape, x: (shape.x ?? 0) + x, y: (shape.y ?? 0) + y }),
  )
  return { ...drawing, shapes }
}

/**
 * Moves drawings to be side by side. They are centred on `at`; with no such point the first keeps its own
 * coordinates. They go aside rather than cover something, unless they were put at a point and none of their shapes
 * is locked, so that they can be dragged off again. A second paste at one point goes beside the first.
 */
export async function place(
  drawings: readonly Drawing[],
  board: Board,
  at: Point | null,
): Promise<{ drawings: Drawing[]; bounds: Bounds } | null> {
  const sized = drawings.flatMap((drawing) => {
    const extent = extentOfShapes(drawing.shapes)
    return extent ? { drawing, ...boxOf(extent) } : []
  })
  const cells = inRows(sized, GAP)
  const whole = unionOf(cells.map(({ item, at }) => boundsOfBox({ ...item, ...at })))
  const [first] = sized
  if (!whole || !first) return null
  const boundsAt = ({ x, y }: Point): Bounds => boundsOfBox({ ...boxOf(whole), x, y })
  const wanted = at ? subtract(at, centerOf(whole)) : first
  const mayCover = at && !drawings.some(({ shapes }) => shapes.some(({ locked }) => locked))
  const { type, x = 0, y = 0 } = first.drawing.shapes[0] ?? {}
  const lead = { type, ...add(wanted, subtract({ x, y }, first)) }
  const corner = add(
    wanted,
    mayCover ? clearOfTwin(board, boundsAt(wanted), lead) : clearOf(board, boundsAt(wanted)),
  )
  const moves = cells.map(({ item, at }) => moved(item.drawing, subtract(add(corner, at), item)))
  return { bounds: boundsAt(corner), drawings: await Promise.all(moves) }
}
