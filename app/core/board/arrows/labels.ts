import { headLength } from '../drawing/arrowheads'
import {
  around,
  boundsOfPoints,
  centerOf,
  containsPoint,
  cornersOf,
  encloses,
  expand,
  heightOf,
  intersection,
  overlaps,
  widthOf,
  type Bounds,
} from '../geometry/bounds'
import { add, distance, lerp, ORIGIN, scale, subtract, type Point } from '../geometry/point'
import {
  crossings,
  firstOf,
  lastOf,
  lengthOf,
  nearestOn,
  segmentsOf,
  type Polyline,
} from '../geometry/polyline'
import { isFrame } from '../kinds'
import { compareOrder, type Shape } from '../shape'
import { perShape, roomOf, traceOf, wordsOf, type Surroundings } from './surroundings'

/** Something that a label had better not cover, and what covering it costs. */
interface Hindrance {
  readonly bounds: Bounds
  readonly cost: number
  /** Present if only this line within the bounds counts. */
  readonly segment?: readonly [Point, Point]
}

const COSTS = { label: 2000, shape: 1000, head: 800, line: 240, frameEdge: 50, corner: 90, beside: 70 }
const PADDING = 4
/** A label moves at most this far along its line, in these steps. */
const [REACH, STEP] = [320, 10]
/** The spaces that are tried between a label and a line that has no room for it. */
const SIDE_GAPS = [1, 14, 28]
/** Further than any head of a usual stroke reaches. */
const HEAD_REACH = 40

/** How far along a line the point on it that is nearest to another lies. */
export function lengthUpTo(line: Polyline, point: Point): number {
  let [travelled, best] = [0, { gap: Infinity, length: 0 }]
  for (const segment of segmentsOf(line)) {
    const nearest = nearestOn(segment, point)
    const gap = distance(nearest, point)
    if (gap < best.gap) best = { gap, length: travelled + distance(segment[0], nearest) }
    travelled += distance(...segment)
  }
  return best.length
}

const headsOf = perShape((line): Hindrance[] => {
  const trace = traceOf(line)
  const size = Math.min(headLength(line), HEAD_REACH / 2)
  return [trace, trace.toReversed()].flatMap((points, index) => {
    const [tip, next = tip] = [firstOf(points), points[1]]
    const length = (index ? line.endHead : line.startHead) === 'none' ? size / 4 : size
    const middle = lerp(tip, next, Math.min(1, length / 2 / (distance(tip, next) || 1)))
    return { bounds: around(middle, length * 0.6), cost: COSTS.head }
  })
})

const alongLine = (line: Polyline, cost: number): Hindrance[] =>
  segmentsOf(line).map((segment) => ({ bounds: boundsOfPoints(segment), cost, segment }))

const legsInTheWay = perShape((line) => alongLine(traceOf(line), COSTS.line))

function hindrancesIn(area: Bounds, line: Shape, near: Surroundings): Hindrance[] {
  const trace = traceOf(line)
  const shapes = near.shapesIn(area).flatMap((shape): Hindrance[] => {
    const [room, words] = [roomOf(shape), wordsOf(shape)]
    const isBackdrop =
      isFrame(shape) ||
      [firstOf(trace), lastOf(trace)].some(
        (end) => containsPoint(expand(room, -1), end) && !isOnOutline(shape),
      )
    const edges = isFrame(shape)
      ? alongLine([...cornersOf(room), { x: room.minX, y: room.minY }], COSTS.frameEdge)
      : []
    const solid = isBackdrop ? words : room
    return solid ? [...edges, { bounds: solid, cost: COSTS.shape }] : edges
  })
  function isOnOutline({ id }: Shape): boolean {
    return [line.start, line.end].some((end) => end?.shape === id && !end.exact)
  }
  const others = near.linesIn(expand(area, HEAD_REACH), ({ id }) => id !== line.id)
  const labels = near.labelsIn(
    area,
    (other) => other.id !== line.id && (other.labelAt !== null || compareOrder(other, line) < 0),
  )
  return [
    ...labels.map((bounds) => ({ bounds, cost: COSTS.label })),
    ...shapes,
    ...[line, ...others].flatMap(headsOf),
    ...others.flatMap(legsInTheWay),
    ...(line.course ? trace.slice(1, -1) : []).map((corner) => ({
      bounds: around(corner, 2 * PADDING),
      cost: COSTS.corner,
    })),
  ].filter(({ bounds }) => overlaps(bounds, area))
}

function costOf(box: Bounds, hindrances: readonly Hindrance[], limit: number): number {
  let total = 0
  for (const { bounds, cost, segment } of hindrances) {
    if (!overlaps(bounds, box)) continue
    if (!segment) {
      const covered = intersection(bounds, box)
      total += cost * (1 + (widthOf(covered) * heightOf(covered)) / (widthOf(box) * heightOf(box)))
    } else if (
      encloses(box, bounds) ||
      crossings(...segment, [...cornersOf(box), { x: box.minX, y: box.minY }]).length > 0
    )
      total += cost
    if (total >= limit) break
  }
  return total
}

/** The points of a line at even steps around some length along it, each with its unit normal and how far off it is. */
function spotsAround(line: Polyline, middle: number): { point: Point; normal: Point; away: number }[] {
  const spots = []
  let [travelled, next] = [0, middle - Math.min(REACH, Math.floor(middle / STEP) * STEP)]
  for (const [from, to] of segmentsOf(line)) {
    const length = distance(from, to)
    const normal = { x: (to.y - from.y) / length, y: (from.x - to.x) / length }
    for (; next < travelled + length && next <= middle + REACH; next += STEP)
      spots.push({
        point: lerp(from, to, (next - travelled) / length),
        normal,
        away: Math.abs(next - middle),
      })
    travelled += length
  }
  return spots.sort((a, b) => a.away - b.away)
}

/** The middle of the segment of an elbow that leaves the most line showing beside a label. */
function roomiestSpot(course: Polyline, words: Bounds): Point {
  const spare = ([from, to]: [Point, Point]): number =>
    distance(from, to) -
    (Math.abs(from.x - to.x) > Math.abs(from.y - to.y) ? widthOf(words) : heightOf(words))
  return lerp(...segmentsOf(course).reduce((best, leg) => (spare(leg) > spare(best) ? leg : best)), 0.5)
}

/** How far an arrow's label moves from the middle to be clear of shapes, heads, lines and the labels of older arrows. */
export function labelShift(line: Shape, near: Surroundings): Point {
  const words = wordsOf(line)
  if (!words) return ORIGIN
  const [trace, center] = [traceOf(line), centerOf(words)]
  const home = line.points?.length === 2 && trace.length > 2 ? roomiestSpot(trace, words) : center
  const shift = subtract(home, center)
  const box = expand(boundsOfPoints(cornersOf(words).map((corner) => add(corner, shift))), PADDING)
  let best = { shift, cost: costOf(box, hindrancesIn(box, line, near), Infinity) }
  if (best.cost === 0) return shift

  const spots = spotsAround(trace, lengthUpTo(trace, home))
  if (spots.length === 0) return shift
  const [halfWidth, halfHeight] = [widthOf(box) / 2, heightOf(box) / 2]
  const reach = 2 * (halfWidth + halfHeight) + Math.max(...SIDE_GAPS)
  const hindrances = hindrancesIn(expand(boundsOfPoints(spots.map(({ point }) => point)), reach), line, near)
  const besideLine = [...hindrances, ...legsInTheWay(line)]
  const costPerUnit = 60 / Math.min(lengthOf(trace), 2 * REACH)
  const consider = (point: Point, base: number, among: readonly Hindrance[]): void => {
    if (base >= best.cost) return
    const { x, y } = point
    const moved = { minX: x - halfWidth, minY: y - halfHeight, maxX: x + halfWidth, maxY: y + halfHeight }
    const cost = base + costOf(moved, among, best.cost - base)
    if (cost < best.cost) best = { shift: subtract(point, center), cost }
  }
  for (const { point, away } of spots) consider(point, away * costPerUnit, hindrances)
  for (const gap of SIDE_GAPS)
    for (const { point, normal, away } of spots) {
      const offset = Math.abs(normal.x) * halfWidth + Math.abs(normal.y) * halfHeight + gap
      for (const side of [1, -1])
        consider(
          add(point, scale(normal, side * offset)),
          COSTS.beside + gap * 8 + away * costPerUnit,
          besideLine,
        )
    }
  return best.shift
}
