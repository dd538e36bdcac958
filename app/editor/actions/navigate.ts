import { cross, dot, subtract, type Point } from '../../core/board/geometry/point'
import { middleOf } from '../../core/board/placement'
import type { Shape } from '../../core/board/shape'
import type { Parts } from '../parts'

type Looking = Pick<Parts, 'board' | 'selection' | 'view'>

/** Shapes whose tops are within one band of this height count as a row. */
const ROW_HEIGHT = 80

export function compareReading(a: Shape, b: Shape): number {
  const rows = Math.floor(a.y / ROW_HEIGHT) - Math.floor(b.y / ROW_HEIGHT)
  return rows || a.x - b.x || (a.id < b.id ? -1 : a.id > b.id ? 1 : 0)
}

function least(shapes: readonly Shape[], compare: (a: Shape, b: Shape) => number): Shape | undefined {
  return shapes.reduce<Shape | undefined>(
    (best, shape) => (!shape.laid?.isHidden && (!best || compare(shape, best) < 0) ? shape : best),
    undefined,
  )
}

function goTo({ selection, view }: Looking, shape: Shape | undefined): void {
  if (!shape) return
  selection.set([shape])
  view.reveal(shape)
}

/** Selects the next (1) or previous (-1) shape in reading order, starting from what is on screen. */
export function selectNext(parts: Looking, step: 1 | -1): void {
  const { board, selection, view } = parts
  const compare = (a: Shape, b: Shape): number => compareReading(a, b) * step
  const [current] = selection.now.shapes
  const ahead = current
    ? board.all().filter((shape) => compare(shape, current) > 0)
    : board.search(view.bounds())
  goTo(parts, least(ahead, compare) ?? least(board.all(), compare))
}

/** Selects the nearest shape in a direction. */
export function selectToward(parts: Looking, heading: Point): void {
  const { box, ids } = parts.selection.now
  if (!box) return selectNext(parts, 1)
  const offsetOf = (shape: Shape): Point => subtract(middleOf(shape), middleOf(box))
  const cost = (shape: Shape): number =>
    dot(offsetOf(shape), heading) + 3 * Math.abs(cross(offsetOf(shape), heading))
  const ahead = parts.board.all().filter((shape) => !ids.has(shape.id) && dot(offsetOf(shape), heading) > 1)
  goTo(
    parts,
    least(ahead, (a, b) => cost(a) - cost(b)),
  )
}
