import type { FindShape } from '../binding'
import { edgeOf } from '../drawing/appearance'
import { boundsOfBox, boundsOfPoints, cornersOf, overlaps, union, type Bounds } from '../geometry/bounds'
import { add } from '../geometry/point'
import { segmentsOf, type Polyline } from '../geometry/polyline'
import { isFrame, kindOf } from '../kinds'
import { extentOf, toBoard } from '../placement'
import { compareOrder, type Shape } from '../shape'

/** The board as an arrow sees it. */
export interface Scene {
  readonly get: FindShape
  /** The shapes that may paint within some bounds, in no order. */
  search(area: Bounds): Shape[]
  /** The arrows that are tied to a shape, as they were before they were tidied. */
  arrowsAt(id: string): Shape[]
}

/** Among more neighbours than this, an arrow heeds only the oldest. */
const MOST_HEEDED = 200

export function perShape<Value>(compute: (shape: Shape) => Value): (shape: Shape) => Value {
  const known = new WeakMap<Shape, Value>()
  return (shape) => {
    let value = known.get(shape)
    if (value === undefined) known.set(shape, (value = compute(shape)))
    return value
  }
}

/** A shape's outline or a line's middle, on the board, with an elbow's corners left sharp. */
export const traceOf = perShape(
  (shape): Polyline =>
    shape.course?.map((point) => add(point, shape)) ?? edgeOf(shape).map((point) => toBoard(shape, point)),
)

export const legsOf = perShape((line) =>
  segmentsOf(traceOf(line)).map((segment) => ({ segment, bounds: boundsOfPoints(segment) })),
)

/** The box of a shape's words, on the board. */
export const wordsOf = perShape((shape): Bounds | null => {
  const { label, text } = shape
  if (!label || !text || label.lines.length === 0) return null
  const corners = label.lines.flatMap(({ x, width }) => cornersOf(boundsOfBox({ ...label, x, width })))
  return boundsOfPoints(corners.map((corner) => toBoard(shape, corner)))
})

/** The room that a shape takes, with any words beside it. A frame's name counts separately. */
export const roomOf = perShape((shape): Bounds => {
  const words = isFrame(shape) ? null : wordsOf(shape)
  return words ? union(extentOf(shape), words) : extentOf(shape)
})

export function isObstacle(shape: Shape): boolean {
  const { body, isPin } = kindOf(shape)
  return (body === 'solid' || body === 'hollow') && !isPin
}

const meets = (bounds: Bounds | null, area: Bounds): boolean => !!bounds && overlaps(bounds, area)

/**
 * Answers an arrow's questions about what is near it, and notes where it has asked. The answers are exact and in
 * a set order, so the outcome is the same on every device and holds until something changes within `seen`.
 */
export class Surroundings {
  seen: Bounds | null = null

  constructor(private readonly scene: Scene) {}

  shapesIn(area: Bounds): Shape[] {
    return this.find(
      area,
      (shape) => isObstacle(shape) && (overlaps(roomOf(shape), area) || meets(wordsOf(shape), area)),
    )
  }

  linesIn(area: Bounds, counts: (line: Shape) => boolean): Shape[] {
    const passes = (line: Shape): boolean => legsOf(line).some(({ bounds }) => overlaps(bounds, area))
    return this.find(area, (shape) => !!shape.points && counts(shape) && passes(shape))
  }

  labelsIn(area: Bounds, counts: (line: Shape) => boolean): Bounds[] {
    const lines = this.find(area, (shape) => !!shape.points && counts(shape) && meets(wordsOf(shape), area))
    return lines.flatMap((line) => wordsOf(line) ?? [])
  }

  note(area: Bounds): void {
    this.seen = union(this.seen ?? area, area)
  }

  private find(area: Bounds, counts: (shape: Shape) => boolean): Shape[] {
    this.note(area)
    return this.scene.search(area).filter(counts).sort(compareOrder).slice(0, MOST_HEEDED)
  }
}
