import { boundsOfPoints, centerOf, expand, type Bounds } from '../geometry/bounds'
import { clamp, towards, type Point } from '../geometry/point'
import { segmentsOf } from '../geometry/polyline'
import { isFrame } from '../kinds'
import { compareOrder, type Shape } from '../shape'
import { CORNER_INSET, obstaclesAmong, type ElbowWay } from './elbow-way'
import { tipAt, type End } from './ends'
import { CLEARANCE, NEAR } from './grid-search'
import { placeInFan } from './straight'
import { perShape, traceOf, type Surroundings } from './surroundings'

/** An upright or flat segment: where it lies on its `axis`, and its span along the other. */
interface Lane {
  readonly axis: 'x' | 'y'
  readonly level: number
  readonly min: number
  readonly max: number
}

const LANE_GAP = 20
/** A segment looks this far to each side for a free lane, in these steps. */
const [REACH, STEP] = [64, 4]
const SHAPE_GAP = 8
const [OVERLAP_COST, CROWDING_COST, CROSSING_COST, HUGGING_COST] = [2000, 240, 30, 4]

const LIMITS = { x: ['minX', 'maxX'], y: ['minY', 'maxY'] } as const
const otherAxis = (axis: Lane['axis']): Lane['axis'] => (axis === 'x' ? 'y' : 'x')

const laneOf = (axis: Lane['axis'], level: number, from: number, to: number): Lane => ({
  axis,
  level,
  min: Math.min(from, to),
  max: Math.max(from, to),
})

function lanesOf(points: readonly Point[]): Lane[] {
  return segmentsOf(points).map(([from, to]) =>
    Math.abs(from.x - to.x) < Math.abs(from.y - to.y)
      ? laneOf('x', from.x, from.y, to.y)
      : laneOf('y', from.y, from.x, to.x),
  )
}

const lanesTakenBy = perShape((shape): Lane[] => lanesOf(traceOf(shape)))

/** What it costs to run close beside the lanes that are taken. */
function crowding({ axis, level, min, max }: Lane, taken: readonly Lane[]): number {
  let cost = 0
  for (const other of taken) {
    const apart = Math.abs(other.level - level)
    if (apart >= LANE_GAP || other.axis !== axis || other.min > max + STEP || other.max < min - STEP) continue
    cost += apart < STEP - 1 ? OVERLAP_COST : CROWDING_COST * (1 - apart / LANE_GAP) ** 2
  }
  return cost
}

function crossingsOf({ axis, level, min, max }: Lane, taken: readonly Lane[]): number {
  let count = 0
  for (const other of taken)
    if (
      other.axis !== axis &&
      other.level > min &&
      other.level < max &&
      level > other.min &&
      level < other.max
    )
      count++
  return count
}

/** The stretch around a lane in which it can slide without meeting a box. */
function freeRange(
  { axis, level, min, max }: Lane,
  boxes: readonly Bounds[],
  slack: number,
): [number, number] {
  const [[low, high], [from, to]] = [LIMITS[axis], LIMITS[otherAxis(axis)]]
  let [least, most] = [-Infinity, Infinity]
  for (const box of boxes) {
    if (box[from] >= max + slack || box[to] <= min - slack) continue
    if (box[high] <= level) least = Math.max(least, box[high] + SHAPE_GAP)
    else if (box[low] >= level) most = Math.min(most, box[low] - SHAPE_GAP)
  }
  return [least, most]
}

/** The last point of a route, moved from the edge of its end's room to where the tip belongs. */
function tipOf(end: End, port: Point, corner: Point, axis: Lane['axis']): Point {
  if (!end.target || (!end.floats && end.point[axis] === port[axis])) return end.point
  const inside = { ...centerOf(end.body), [axis]: port[axis] }
  return tipAt(end, corner, inside) ?? towards(port, corner, end.gap)
}

/**
 * Slides each segment of an elbow sideways to a lane of its own, clear of the edges of frames, of elbows that were
 * shaped by hand and of older ones. An arrow never gives way to a newer one, so adding one disturbs nothing.
 */
export function inOwnLanes(
  line: Shape,
  { ends, corners }: ElbowWay,
  siblings: readonly Shape[],
  near: Surroundings,
): Point[] {
  const area = expand(boundsOfPoints(corners), REACH + LANE_GAP)
  const elbows = near.linesIn(
    area,
    (other) =>
      !!other.course && other.id !== line.id && (other.points?.length !== 2 || compareOrder(other, line) < 0),
  )
  const shapes = [
    ...new Set(
      segmentsOf(corners).flatMap((leg) => near.shapesIn(expand(boundsOfPoints(leg), REACH + LANE_GAP))),
    ),
  ]
  const taken: Lane[] = []
  for (const shape of [...elbows, ...shapes.filter(isFrame)]) taken.push(...lanesTakenBy(shape))
  const boxes = obstaclesAmong(shapes, ends)

  // The route as the levels of its segments, between those of its two ends. Each segment spans from the level before to the one after.
  const lanes = lanesOf(corners)
  const [firstAxis = 'x', lastAxis = 'x'] = [lanes[0]?.axis, lanes.at(-1)?.axis]
  const levels = [
    (corners[0] as Point)[otherAxis(firstAxis)],
    ...lanes.map(({ level }) => level),
    (corners.at(-1) as Point)[otherAxis(lastAxis)],
  ]
  const count = lanes.length

  function slide(index: number, isFirstPass: boolean): void {
    const { axis, level: found } = lanes[index - 1] as Lane
    const [back, from = 0, level = 0, to = 0, ahead] = [-2, -1, 0, 1, 2].map((step) => levels[index + step])
    const own = [...(index === 1 ? [ends[0]] : []), ...(index === count ? [ends[1]] : [])]
    let [least, most] = freeRange(laneOf(axis, level, from, to), boxes, own.length > 0 ? 0 : STEP)
    const [leftShape, rightShape] = [least - SHAPE_GAP, most + SHAPE_GAP]
    const keepWithin = (low: number, high: number): void =>
      void ([least, most] = [Math.max(least, low), Math.min(most, high)])
    for (const end of own) {
      if (!end.target || (!end.floats && siblings.length === 0)) return
      keepWithin(end.body[LIMITS[axis][0]] + CORNER_INSET, end.body[LIMITS[axis][1]] - CORNER_INSET)
    }
    // The neighbouring segments keep their direction, and one that ends the arrow keeps room for a head.
    for (const [far, room] of [
      [back, index === 2 ? CLEARANCE : SHAPE_GAP],
      [ahead, index === count - 1 ? CLEARANCE : SHAPE_GAP],
    ] as const)
      if (far !== undefined)
        keepWithin(far < level ? far + room : -Infinity, far < level ? Infinity : far - room)

    let wanted = level
    const isStep = back !== undefined && ahead !== undefined && back < level !== ahead < level
    if (isFirstPass && isStep && Math.abs(ahead - back) > 2 * STEP) {
      // A step belongs halfway between what hems it in. That may be further off than what has been looked at.
      const [low, high] = freeRange(
        laneOf(axis, level, from, to),
        obstaclesBetween(axis, back, ahead, from, to),
        STEP,
      )
      ;[least, most] = [Math.max(least, low), Math.min(most, high)]
      if (least <= most || count === 3)
        wanted =
          (Math.max(low - SHAPE_GAP, Math.min(back, ahead)) +
            Math.min(high + SHAPE_GAP, Math.max(back, ahead))) /
          2
    } else if (isFirstPass && count === 1 && least < most)
      wanted = clamp(
        level +
          placeInFan(line, siblings) * Math.min(1.5 * LANE_GAP, (most - least) / (siblings.length || 1)),
        least,
        most,
      )
    if (least <= most && wanted !== level) wanted = clamp(wanted, least, most)
    levels[index] = wanted
    if (crowding(laneOf(axis, wanted, from, to), taken) === 0) return

    const costAt = (tried: number, limit: number): number => {
      const lane = laneOf(axis, tried, from, to)
      const hugging = Math.max(0, NEAR - Math.min(tried - leftShape, rightShape - tried))
      let cost = Math.abs(tried - wanted) / 2 + hugging * HUGGING_COST
      if (cost < limit) cost += crowding(lane, taken)
      if (cost >= limit) return cost
      const sides = [
        ...(back === undefined ? [] : [laneOf(otherAxis(axis), from, back, tried)]),
        ...(ahead === undefined ? [] : [laneOf(otherAxis(axis), to, tried, ahead)]),
      ]
      for (const side of sides) cost += crowding(side, taken) / 4 + crossingsOf(side, taken) * CROSSING_COST
      return cost + crossingsOf(lane, taken) * CROSSING_COST
    }
    let lowest = costAt(wanted, Infinity)
    const middle = isStep ? wanted : found
    for (let tried = middle - REACH; tried <= middle + REACH; tried += STEP) {
      const cost = tried >= least && tried <= most ? costAt(tried, lowest) : Infinity
      if (cost < lowest) [lowest, levels[index]] = [cost, tried]
    }
  }

  function obstaclesBetween(
    axis: Lane['axis'],
    back: number,
    ahead: number,
    from: number,
    to: number,
  ): Bounds[] {
    const at = (level: number, along: number): Point =>
      axis === 'x' ? { x: level, y: along } : { x: along, y: level }
    const between = obstaclesAmong(
      near.shapesIn(expand(boundsOfPoints([at(back, from), at(ahead, to)]), STEP)),
      ends,
    )
    boxes.push(...between)
    return between
  }

  const inner = Array.from({ length: Math.max(0, count - 2) }, (_, index) => index + 2)
  for (const isFirstPass of [true, false])
    for (const index of new Set([...inner, 1, count])) slide(index, isFirstPass)

  const points = levels.slice(1).map((level, index): Point => {
    const before = levels[index] ?? 0
    return (index % 2 === 0) === (firstAxis === 'x') ? { x: level, y: before } : { x: before, y: level }
  })
  const [first, second, last, lastButOne] = [points[0], points[1], points.at(-1), points.at(-2)] as [
    Point,
    Point,
    Point,
    Point,
  ]
  return [
    tipOf(ends[0], first, second, firstAxis),
    ...points.slice(1, -1),
    tipOf(ends[1], last, lastButOne, lastAxis),
  ]
}
