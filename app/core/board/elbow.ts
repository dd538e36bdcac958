import { subtract, type Point } from './geometry/point'
import { firstOf, lastOf, type Polyline } from './geometry/polyline'

/** The upright unit step nearest to a direction. */
export function headingOf({ x, y }: Point): Point {
  return Math.abs(x) >= Math.abs(y) ? { x: Math.sign(x) || 1, y: 0 } : { x: 0, y: Math.sign(y) }
}

/** An elbow that steps aside halfway and heeds nothing. `arrows/` finds an arrow a better way. */
export function plainElbow(start: Point, end: Point, isFlat: boolean): Point[] {
  if (Math.abs(start.x - end.x) < 0.01 || Math.abs(start.y - end.y) < 0.01) return [start, end]
  const [x, y] = [(start.x + end.x) / 2, (start.y + end.y) / 2]
  return [
    start,
    isFlat ? { x, y: start.y } : { x: start.x, y },
    isFlat ? { x, y: end.y } : { x: end.x, y },
    end,
  ]
}

/** Whether a route's first segment runs across. One that has shrunk to nothing is told by the next. */
export function startsFlat([start, corner, next]: Polyline): boolean {
  if (!start || !corner || !next) return true
  const [first, second] = [subtract(corner, start), subtract(next, corner)]
  return Math.abs(first.x) + Math.abs(first.y) > 0.01 ? !!headingOf(first).x : !headingOf(second).x
}

/** Keeps a route that someone shaped, and stretches its outer segments to meet ends that have moved. */
export function stretchElbow(route: Polyline, start: Point, end: Point): Point[] {
  const follow = (corner: Point, now: Point, isFlat: boolean): Point =>
    isFlat ? { x: corner.x, y: now.y } : { x: now.x, y: corner.y }
  const points = route.slice(1, -1)
  points[0] = follow(firstOf(points), start, startsFlat(route))
  points[points.length - 1] = follow(lastOf(points), end, startsFlat(route.toReversed()))
  return [start, ...points, end]
}
