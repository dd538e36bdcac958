import { centerOf, containsPoint, cornersOf, overlaps } from '../geometry/bounds'
import { add, distance, dot, scale, subtract, type Point } from '../geometry/point'
import { compareOrder, type Shape } from '../shape'
import { endsOf, onOppositeSide, strikesThrough, tipAt, type End, type TiedEnd } from './ends'
import type { Scene } from './surroundings'

/** Arrows whose ends are this near would be drawn as one. */
const SAME_SPOT = 10
const FAN_GAP = 20
const LARGEST_FAN = 24

/** The other arrows that find their own way between the same two shapes, in either direction. */
export function siblingsOf(line: Shape, scene: Scene): Shape[] {
  const [from, to] = [line.start?.shape, line.end?.shape]
  if (!from || !to || from === to) return []
  return scene
    .arrowsAt(from)
    .filter(
      ({ id, start, end, points, course }) =>
        id !== line.id &&
        (start?.shape === to || end?.shape === to) &&
        points?.length === 2 &&
        !course === !line.course,
    )
}

/** How many gaps to one side of the middle an arrow lies, among those that it fans out with. */
export function placeInFan(line: Shape, siblings: readonly Shape[]): number {
  return siblings.filter((other) => compareOrder(other, line) < 0).length - siblings.length / 2
}

/** An end that would be reached through its own shape moves to the opposite side, or else to where the arrow arrives. */
function facing(end: End, other: End): End {
  if (!end.target || end.floats || !other.target || overlaps(end.body, other.body)) return end
  const from = centerOf(other.body)
  if (!strikesThrough(end, from) && !strikesThrough(end, other.point)) return end
  const opposite = onOppositeSide(end)
  if (!strikesThrough(opposite, from)) return opposite
  if (!strikesThrough(end, from)) return end
  return { ...end, point: tipAt(end, from, centerOf(end.body)) ?? end.point }
}

function straightEnds(line: Shape, scene: Scene): [End, End] {
  const [start, end] = endsOf(line, scene.get)
  const follow = (own: End, other: End, was: End): End =>
    own.target && own.floats && other !== was
      ? { ...own, point: tipAt(own, other.point, centerOf(own.body)) ?? own.point }
      : own
  const [first, last] = [facing(start, end), facing(end, start)]
  return [follow(first, last, end), follow(last, first, start)]
}

/** The ends of a straight arrow, on sides that face each other and clear of the arrows that share its way. */
export function straightWay(line: Shape, scene: Scene): Point[] | null {
  if (!line.start || !line.end) return null
  const siblings = siblingsOf(line, scene)
  const isMovable = line.start.exact || line.end.exact
  if (siblings.length === 0 && !isMovable) return null
  const [start, end] = straightEnds(line, scene)
  const points = [start.point, end.point]
  if (!start.target || !end.target || siblings.length > LARGEST_FAN) return points
  if (containsPoint(start.body, centerOf(end.body)) || containsPoint(end.body, centerOf(start.body)))
    return points

  const isNear = ({ point }: End): boolean => points.some((own) => distance(own, point) <= SAME_SPOT)
  const fan = siblings.filter((other) => straightEnds(other, scene).every(isNear))
  const length = distance(start.point, end.point)
  if (fan.length === 0 || length === 0) return points
  const along = scale(subtract(end.point, start.point), 1 / length)
  // All of a fan must agree on which side is which, whichever way each of them points.
  const across = scale({ x: -along.y, y: along.x }, line.start.shape < line.end.shape ? 1 : -1)
  const breadthOf = ({ body }: TiedEnd): number =>
    2 * Math.max(...cornersOf(body).map((corner) => dot(subtract(corner, centerOf(body)), across)))
  const wanted = [line, ...fan].reduce(
    (gap, { text, fontSize }) => Math.max(gap, text ? fontSize * 2 : 0),
    FAN_GAP,
  )
  const gap = Math.min(wanted, Math.min(breadthOf(start), breadthOf(end)) / (fan.length + 1))
  const shift = scale(across, gap * placeInFan(line, fan))
  const shifted = (own: TiedEnd, other: TiedEnd, way: number): Point => {
    const [point, depth] = [add(own.point, shift), distance(own.point, centerOf(own.body)) * 2]
    return tipAt(own, add(other.point, shift), add(point, scale(along, way * depth))) ?? point
  }
  return [shifted(start, end, -1), shifted(end, start, 1)]
}
