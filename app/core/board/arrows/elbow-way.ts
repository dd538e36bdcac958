import type { FindShape } from '../binding'
import {
  around,
  boundsOfPoints,
  centerOf,
  containsPoint,
  expand,
  heightOf,
  overlaps,
  union,
  widthOf,
  type Bounds,
} from '../geometry/bounds'
import { distance, dot, subtract, type Point } from '../geometry/point'
import { segmentsOf } from '../geometry/polyline'
import { isFrame } from '../kinds'
import type { Shape } from '../shape'
import { endsOf, meeting, onOppositeSide, sideOf, type End, type TiedEnd } from './ends'
import { CLEARANCE, NEAR, searchGrid, type Obstacle, type Port } from './grid-search'
import { roomOf, wordsOf, type Surroundings } from './surroundings'

/** An elbow's way around shapes, before it makes room for other arrows. It runs between the rooms of its ends. */
export interface ElbowWay {
  readonly ends: readonly [End, End]
  readonly corners: readonly Point[]
}

const HEADINGS: readonly Point[] = [{ x: 1, y: 0 }, { x: 0, y: 1 }, { x: -1, y: 0 }, { x: 0, y: -1 }] // prettier-ignore
/** Each round of the search adds the shapes that the last route ran into. Past these limits that route is taken. */
const [MOST_ROUNDS, MOST_OBSTACLES] = [12, 90]
/** A port keeps this far from a corner of its shape. */
export const CORNER_INSET = 10

export const boxAround = (end: End): Bounds => (end.target ? end.room : around(end.point, 0))

/** The boxes that an arrow keeps out of. A shape that an end lies in is only its backdrop. */
export function obstaclesAmong(shapes: readonly Shape[], ends: readonly End[]): Obstacle[] {
  const obstacles: Obstacle[] = []
  for (const shape of shapes) {
    const room = roomOf(shape)
    const isOwn = ends.some(
      (end) => end.target && (end.target.id === shape.id || (end.isRow && end.target.frame === shape.id)),
    )
    const isBackdrop =
      !isOwn &&
      ends.some((end) => overlaps(room, end.target ? around(centerOf(end.body), 0) : around(end.point, 2)))
    const name = isFrame(shape) && wordsOf(shape)
    if (!isBackdrop) obstacles.push(isFrame(shape) && !isOwn ? { ...room, isOpen: true } : room)
    if (name) obstacles.push(name)
  }
  return obstacles
}

function onSide({ room }: TiedEnd, heading: Point, level: number): Point {
  return heading.x
    ? { x: heading.x > 0 ? room.maxX : room.minX, y: level }
    : { x: level, y: heading.y > 0 ? room.maxY : room.minY }
}

/** The middle of each side, and any spot on it from which the arrow can run straight to the other end. */
function portsOf(end: End, other: End): Port[] {
  if (!end.target) return HEADINGS.map((heading) => ({ point: end.point, heading, cost: 0 }))
  if (!end.floats) {
    const heading = sideOf(end)
    return [{ point: onSide(end, heading, heading.x ? end.point.y : end.point.x), heading, cost: 0 }]
  }
  const { body } = end
  const far = other.target && other.floats ? other.body : around(other.point, 0)
  const [center, farCenter] = [centerOf(body), centerOf(far)]
  return HEADINGS.filter(({ x }) => x || !end.isRow).flatMap((heading) => {
    const [axis, min, max] = heading.x ? (['y', 'minY', 'maxY'] as const) : (['x', 'minX', 'maxX'] as const)
    const middle = { point: onSide(end, heading, center[axis]), heading, cost: 0 }
    if (other.target === end.target)
      return {
        ...middle,
        point: onSide(end, heading, center[axis] + (body[max] - body[min]) * (heading.x ? -0.2 : 0.25)),
      }
    const [low, high] = [Math.max(body[min], far[min]), Math.min(body[max], far[max])]
    if (low > high || dot(subtract(farCenter, center), heading) <= 0) return middle
    const depthAt = (point: Point): number =>
      distance(point, meeting(end, point, { ...center, [axis]: point[axis] }) ?? center)
    const levels = [farCenter[axis], (low + high) / 2].filter(
      (level) =>
        level !== center[axis] && level >= body[min] + CORNER_INSET && level <= body[max] - CORNER_INSET,
    )
    // A diamond or an ellipse is better met at its tip than on a slope.
    const aside = levels.map((level) => {
      const point = onSide(end, heading, level)
      const slope = Math.max(0, depthAt(point) - depthAt(middle.point))
      return { point, heading, cost: Math.abs(level - center[axis]) / 2 + slope * 5 }
    })
    return [middle, ...aside]
  })
}

/** Ends that were put on facing sides change sides when their shapes have swapped places. */
function facingEnds([start, end]: [End, End]): [End, End] {
  if (!start.target || !end.target || start.floats || end.floats || start.target === end.target)
    return [start, end]
  const [out, back] = [onOppositeSide(start), onOppositeSide(end)]
  const haveSwapped =
    dot(sideOf(start), sideOf(end)) < 0 && dot(subtract(back.point, out.point), sideOf(start)) < 0
  return haveSwapped ? [out, back] : [start, end]
}

/** An end on a shape that holds the other end is reached from within, like a loose one. */
function fromOutside(end: End, other: End): End {
  const holdsOther =
    end.target && end.target !== other.target && containsPoint(end.body, centerOf(boxAround(other)))
  return holdsOther ? { point: end.point } : end
}

/** Null if the shapes at its ends overlap, which leaves no way between them. */
export function elbowWay(line: Shape, find: FindShape, near: Surroundings): ElbowWay | null {
  const [first, last] = facingEnds(endsOf(line, find))
  const ends = [fromOutside(first, last), fromOutside(last, first)] as const
  const [start, end] = ends
  const [from, to] = [boxAround(start), boxAround(end)]
  const both = union(from, to)
  near.note(union(both, union(boxAround(first), boxAround(last))))
  const isLoop = !!start.target && start.target === end.target
  if (!isLoop && overlaps(from, to) && !(start.target && start.isRow)) return null

  let [starts, goals] = [portsOf(start, end), portsOf(end, start)]
  if (isLoop && start.floats && end.target && end.floats && !start.isRow)
    [starts, goals] = [starts.filter(({ heading }) => heading.x), goals.filter(({ heading }) => heading.y)]
  // Of two routes with one turn, the better arrives in the direction in which the shapes lie apart.
  const liesAcross =
    widthOf(both) - widthOf(from) - widthOf(to) > heightOf(both) - heightOf(from) - heightOf(to)
  goals = goals.map((port) => (!!port.heading.x === liesAcross ? port : { ...port, cost: port.cost + 10 }))

  const boxes: Obstacle[] = ends.flatMap((one) => (one.target ? one.room : []))
  const known = new Set<Shape>()
  for (let round = 1; ; round++) {
    const corners = searchGrid(starts, goals, boxes)
    if (!corners) return null
    const legs = segmentsOf(corners).map((leg) => boundsOfPoints(leg))
    const beside = [...new Set(legs.flatMap((leg) => near.shapesIn(expand(leg, 2 * CLEARANCE))))].filter(
      (shape) => !known.has(shape) && shape.id !== start.target?.id && shape.id !== end.target?.id,
    )
    const added = obstaclesAmong(beside, ends)
    const isClear = !added.some((box) => legs.some((leg) => overlaps(expand(box, NEAR - 1), leg)))
    if (isClear || round === MOST_ROUNDS || boxes.length + added.length > MOST_OBSTACLES)
      return { ends, corners }
    for (const shape of beside) known.add(shape)
    boxes.push(...added)
  }
}
