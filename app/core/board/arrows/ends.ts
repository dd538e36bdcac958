import { gapBetween, targetOf, type FindShape } from '../binding'
import { headingOf } from '../elbow'
import { centerOf, cornersOf, encloses, expand, heightOf, widthOf, type Bounds } from '../geometry/bounds'
import { distance, lerp, towards, type Point } from '../geometry/point'
import { crossings, distanceTo, firstOf, lastOf, type Polyline } from '../geometry/polyline'
import { kindOf } from '../kinds'
import { extentOf, pointAt, pointsOf } from '../placement'
import type { Binding, Shape } from '../shape'
import { roomOf, traceOf, wordsOf } from './surroundings'

/** An end on a shape's outline: wherever suits the arrow if it `floats`, and otherwise at `point`. */
export interface TiedEnd {
  readonly point: Point
  readonly target: Shape
  readonly floats: boolean
  /** The shape's upright bounds, and those with any words that lie outside it. */
  readonly body: Bounds
  readonly room: Bounds
  readonly outlines: readonly Polyline[]
  /** The space that its tip leaves. */
  readonly gap: number
  /** It is on a row of a table, which it can meet only from the left or right. */
  readonly isRow?: boolean
}

/** An end that is loose, on a line, or at a spot within a shape. */
interface SpotEnd {
  readonly point: Point
  readonly target?: undefined
}

export type End = TiedEnd | SpotEnd

/** Other programs leave a small gap between an end and its shape. */
const ON_OUTLINE = 8

const ring = (bounds: Bounds): Polyline => [...cornersOf(bounds), { x: bounds.minX, y: bounds.minY }]

function endOf(line: Shape, binding: Binding | null, point: Point, find: FindShape): End {
  const target = targetOf(line, binding, find)
  if (!binding || !target || target.points) return { point }
  const floats = !binding.exact
  if (!floats && distanceTo(traceOf(target), point) > ON_OUTLINE) return { point }
  const [body, words] = [extentOf(target), wordsOf(target)]
  const tied = { point, target, floats, gap: floats ? gapBetween(line, target) : 0 }
  const table = floats && line.course && target.slot ? find(target.frame ?? '') : undefined
  if (table && kindOf(table).hasRows) {
    const row = { ...body, minX: table.x, maxX: table.x + table.width }
    return { ...tied, body: row, room: row, outlines: [ring(row)], isRow: true }
  }
  const room = roomOf(target)
  const sticksOut = floats && words && encloses(room, words) && !encloses(expand(body, 1), words)
  return { ...tied, body, room, outlines: sticksOut ? [traceOf(target), ring(words)] : [traceOf(target)] }
}

export function endsOf(line: Shape, find: FindShape): [End, End] {
  const points = pointsOf(line)
  return [endOf(line, line.start, firstOf(points), find), endOf(line, line.end, lastOf(points), find)]
}

/** Straight out from the side that an end is on. */
export function sideOf({ point, body }: TiedEnd): Point {
  const center = centerOf(body)
  return headingOf({
    x: (point.x - center.x) / (widthOf(body) || 1),
    y: (point.y - center.y) / (heightOf(body) || 1),
  })
}

/** Where a line from one point to another first meets an end's shape, if it does. */
export function meeting({ outlines }: TiedEnd, from: Point, to: Point): Point | undefined {
  const share = Math.min(...outlines.flatMap((outline) => crossings(from, to, outline)))
  return share <= 1 ? lerp(from, to, share) : undefined
}

/** The tip of an arrow that comes from one point and heads for another, or undefined if it misses the shape. */
export function tipAt(end: TiedEnd, from: Point, to: Point): Point | undefined {
  const met = meeting(end, from, to)
  return met && towards(met, from, end.gap)
}

/** Whether a straight line from a point runs through the shape to reach the end. */
export function strikesThrough(end: TiedEnd, from: Point): boolean {
  const met = meeting(end, from, end.point)
  return !!met && distance(met, end.point) > 2 * ON_OUTLINE
}

/** The same end on the opposite side of its shape. */
export function onOppositeSide(end: TiedEnd): TiedEnd {
  const [{ x, y }, center] = [end.point, pointAt(end.target, { x: 0.5, y: 0.5 })]
  const mirrored = sideOf(end).x ? { x: 2 * center.x - x, y } : { x, y: 2 * center.y - y }
  const isOnOutline = distanceTo(traceOf(end.target), mirrored) <= ON_OUTLINE
  return { ...end, point: isOnOutline ? mirrored : (meeting(end, mirrored, center) ?? mirrored) }
}
