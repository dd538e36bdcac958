import type { Board } from './board'
import { edgeOf } from './drawing/appearance'
import {
  around,
  boundsOfBox,
  boundsOfPoints,
  containsPoint,
  cornersOf,
  expand,
  overlaps,
  type Bounds,
} from './geometry/bounds'
import type { Point } from './geometry/point'
import { crossings, distanceTo, partsNear, segmentsOf, surrounds, type Polyline } from './geometry/polyline'
import { isFrame, kindOf } from './kinds'
import { isLoop } from './kinds/line'
import { inkDiameter } from './kinds/stroke'
import { toBoard, toLocal } from './placement'
import type { Shape } from './shape'

function halfThickness(shape: Shape): number {
  return (kindOf(shape).body === 'stroke' ? inkDiameter(shape) : shape.strokeWidth) / 2
}

/** Whether its inside is part of a shape, and not only its line. */
export function isSolid(shape: Shape): boolean {
  // A frame's inside is room to work in.
  if (isFrame(shape)) return false
  const { body } = kindOf(shape)
  if (body === 'line') return shape.fill !== 'none' && isLoop(shape)
  return body === 'solid' || (body === 'hollow' && (shape.fill !== 'none' || shape.text !== ''))
}

export function isOnLabel({ label }: Shape, local: Point, tolerance: number): boolean {
  if (!label) return false
  return label.lines.some(({ x, width }) =>
    containsPoint(expand(boundsOfBox({ ...label, x, width }), tolerance), local),
  )
}

export const edgeOnBoard = (shape: Shape): Polyline => edgeOf(shape).map((point) => toBoard(shape, point))

/** Whether a point is within a shape's outline, filled or not. */
export const isInside = (shape: Shape, point: Point): boolean =>
  surrounds(edgeOf(shape), toLocal(shape, point))

/** How far a point is from a shape's paint; 0 on it. Beyond `tolerance` it may say too much. */
function distanceFrom(shape: Shape, point: Point, tolerance: number): number {
  // A pin has no paint, and neither a click nor the eraser may take a resolved thread unseen.
  if (kindOf(shape).isPin || (shape.clip && !containsPoint(shape.clip, point))) return Infinity
  const local = toLocal(shape, point)
  const edge = edgeOf(shape)
  if (isOnLabel(shape, local, tolerance / 2) || (isSolid(shape) && surrounds(edge, local))) return 0
  const near = partsNear(edge, around(local, tolerance + halfThickness(shape)))
  const gap = near.reduce((least, part) => Math.min(least, distanceTo(part, local)), Infinity)
  return Math.max(0, gap - halfThickness(shape))
}

/** The shape that a pointer means: the nearest within `tolerance` that nothing solid covers. */
export function shapeAt(
  board: Board,
  point: Point,
  tolerance: number,
  accepts: (shape: Shape) => boolean = () => true,
): Shape | undefined {
  let best: { shape: Shape; gap: number } | undefined
  for (const shape of board.within(around(point, tolerance)).reverse()) {
    if (!accepts(shape)) continue
    const gap = distanceFrom(shape, point, tolerance)
    // A near miss of a thin line beats a hit on the large shape behind it.
    if (gap === 0) return best && isSolid(shape) ? best.shape : shape
    if (gap <= tolerance && (!best || gap < best.gap)) best = { shape, gap }
  }
  return best?.shape
}

/** Whether a stretch of the pointer's way, `radius` thick, touches a shape. */
export function isSwept(shape: Shape, from: Point, to: Point, radius: number): boolean {
  if (distanceFrom(shape, to, radius) <= radius) return true
  if (shape.clip && !containsPoint(shape.clip, from) && !containsPoint(shape.clip, to)) return false
  const way = [toLocal(shape, from), toLocal(shape, to)] as const
  const reach = radius + halfThickness(shape)
  return partsNear(edgeOf(shape), expand(boundsOfPoints(way), reach)).some(
    (part) => crossings(...way, part).length > 0 || part.some((point) => distanceTo(way, point) <= reach),
  )
}

/** Boxes that between them hold all of a shape's paint, and little of the room inside a ring or beside a line. */
export function paintedAreas(shape: Shape): Bounds[] {
  const { label } = shape
  if (shape.fill !== 'none' || kindOf(shape).body === 'solid') return [shape]
  const reach = kindOf(shape).reach(shape)
  const areas = segmentsOf(edgeOnBoard(shape)).map((segment) => expand(boundsOfPoints(segment), reach))
  if (label) areas.push(boundsOfPoints(cornersOf(boundsOfBox(label)).map((corner) => toBoard(shape, corner))))
  return areas.length > 0 ? areas : [shape]
}

/** Whether any of a shape's paint may be within some bounds. */
export const paintsWithin = (shape: Shape, bounds: Bounds): boolean =>
  paintedAreas(shape).some((area) => overlaps(area, bounds))
