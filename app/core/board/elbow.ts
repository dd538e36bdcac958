import { containsPoint, expand, overlaps, boundsOfPoints, centerOf, type Bounds } from './geometry/bounds'
import { add, cross, distance, dot, scale, subtract, type Point } from './geometry/point'
import { firstOf, lastOf, lengthOf, segmentsOf, type Polyline } from './geometry/polyline'

/** One end of an elbow arrow, with the shape that it has to get around. */
export interface ElbowEnd {
  readonly point: Point
  readonly obstacle: Bounds | null
}

const CLEARANCE = 24
const TURN_COST = 40
const COLLISION_COST = 1e9

/** The upright unit step nearest to a direction. */
export function headingOf({ x, y }: Point): Point {
  return Math.abs(x) >= Math.abs(y) ? { x: Math.sign(x) || 1, y: 0 } : { x: 0, y: Math.sign(y) }
}

/** Where the arrow is first free to turn: straight out from the nearest side of its shape. */
function stubOf({ point, obstacle }: ElbowEnd): Point {
  if (!obstacle) return point
  const center = centerOf(obstacle)
  const heading = headingOf({
    x: (point.x - center.x) / (obstacle.maxX - center.x || 1),
    y: (point.y - center.y) / (obstacle.maxY - center.y || 1),
  })
  const halfSize = heading.x ? obstacle.maxX - center.x : obstacle.maxY - center.y
  const depth = Math.max(0, halfSize - dot(subtract(point, center), heading))
  return add(point, scale(heading, depth + CLEARANCE))
}

/** Drops the points that are not corners. */
function corners(points: Polyline): Point[] {
  const kept: Point[] = []
  for (const point of points) {
    const [before, last] = [kept.at(-2), kept.at(-1)]
    if (last && distance(last, point) < 0.01) continue
    if (before && last && Math.abs(cross(subtract(last, before), subtract(point, last))) < 0.01) kept.pop()
    kept.push(point)
  }
  return kept.length > 1 ? kept : [firstOf(points), lastOf(points)]
}

/** Finds upright segments from one end to the other, with few turns and clear of both shapes. */
export function routeElbow(start: ElbowEnd, end: ElbowEnd): Point[] {
  const [from, to] = [stubOf(start), stubOf(end)]
  const obstacles = [start.obstacle, end.obstacle].filter((obstacle) => obstacle !== null)
  const margins = obstacles.map((obstacle) => expand(obstacle, CLEARANCE))
  const columns = [(from.x + to.x) / 2, from.x, to.x, ...margins.flatMap(({ minX, maxX }) => [minX, maxX])]
  const rows = [(from.y + to.y) / 2, from.y, to.y, ...margins.flatMap(({ minY, maxY }) => [minY, maxY])]
  const viaColumns = columns.map((x) => [from, { x, y: from.y }, { x, y: to.y }, to])
  const viaRows = rows.map((y) => [from, { x: from.x, y }, { x: to.x, y }, to])
  const solid = obstacles.filter((obstacle) => !containsPoint(obstacle, from) && !containsPoint(obstacle, to))

  let best = { cost: Infinity, course: [start.point, end.point] }
  for (const middle of [...viaColumns, ...viaRows]) {
    const whole = [start.point, ...middle, end.point]
    const course = corners(whole)
    const collides = segmentsOf(middle).some((leg) => solid.some((box) => overlaps(box, boundsOfPoints(leg))))
    const doublingBack = lengthOf(whole) - lengthOf(course)
    const cost =
      lengthOf(whole) + doublingBack * 10 + course.length * TURN_COST + (collides ? COLLISION_COST : 0)
    // The first of equals wins, and that is the one that turns halfway.
    if (cost < best.cost - 0.01) best = { cost, course }
  }
  return best.course
}

/** Keeps a route that someone shaped, and stretches its outer segments to meet ends that have moved. */
export function stretchElbow(route: Polyline, start: Point, end: Point): Point[] {
  const follow = (corner: Point, was: Point, now: Point, original: Point): Point =>
    headingOf(subtract(original, was)).x ? { x: corner.x, y: now.y } : { x: now.x, y: corner.y }
  const inner = route.slice(1, -1)
  const points = [...inner]
  points[0] = follow(firstOf(points), firstOf(route), start, firstOf(inner))
  points[points.length - 1] = follow(lastOf(points), lastOf(route), end, lastOf(inner))
  return [start, ...points, end]
}
