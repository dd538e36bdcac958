import { edgeOf } from './drawing/appearance'
import { headingOf, plainElbow, startsFlat, stretchElbow } from './elbow'
import { containsPoint } from './geometry/bounds'
import { add, angleTo, distance, lerp, polar, subtract, towards, type Point } from './geometry/point'
import { crossings, firstOf, lastOf, nearestOn, surrounds, type Polyline } from './geometry/polyline'
import { kindOf } from './kinds'
import { extentOf, middleOf, pointAt, pointsOf, toBoard, toLocal } from './placement'
import type { Binding, Shape } from './shape'

export type FindShape = (id: string) => Shape | undefined

/** The space between an arrow's tip and the outline that it points at. */
const GAP = 4
/** A loop whose ends nearly meet would balloon if it kept its form as they part. */
const MAX_STRETCH = 20

interface ResolvedLine {
  readonly points: Point[]
  readonly course: Point[] | null
}

export function isBindable(shape: Shape): boolean {
  const { body } = kindOf(shape)
  return body === 'solid' || body === 'hollow'
}

/** An arrow can also be tied to a plain line. Nothing is tied to an arrow, so ties cannot form a cycle. */
export function canTie(line: Pick<Shape, 'type'>, target: Shape): boolean {
  return isBindable(target) || (!!target.points && !!kindOf(line).tiesEnds && !kindOf(target).tiesEnds)
}

/** A binding whose shape is gone is ignored, and the end stays where it was stored. */
export function targetOf(line: Shape, binding: Binding | null, find: FindShape): Shape | undefined {
  const target = binding ? find(binding.shape) : undefined
  return target && canTie(line, target) ? target : undefined
}

export const gapBetween = (arrow: Shape, target: Shape): number =>
  GAP + (arrow.strokeWidth + target.strokeWidth) / 2

function aimOf(target: Shape, { anchor }: Binding): Point {
  const aim = pointAt(target, anchor)
  return target.points ? toBoard(target, nearestOn(edgeOf(target), toLocal(target, aim))) : aim
}

/** Where a line from outside towards `aim` meets the shape. */
function stopAtOutline(arrow: Shape, target: Shape, from: Point, aim: Point): Point {
  const edge = edgeOf(target)
  const [localFrom, localAim] = [toLocal(target, from), toLocal(target, aim)]
  const [share] = surrounds(edge, localFrom) ? [] : crossings(localFrom, localAim, edge)
  if (share === undefined) return aim
  return towards(toBoard(target, lerp(localFrom, localAim, share)), from, gapBetween(arrow, target))
}

/** A point far out from the side of `target` that faces `other`, level with `aim`. */
function facingSide(target: Shape, aim: Point, other: Point): Point {
  const { minX, minY, maxX, maxY } = extentOf(target)
  const away = subtract(other, middleOf(target))
  const clearX = Math.abs(away.x) - (maxX - minX) / 2
  const clearY = Math.abs(away.y) - (maxY - minY) / 2
  const heading = headingOf(clearX >= clearY ? { x: away.x, y: 0 } : { x: 0, y: away.y })
  const reach = distance({ x: minX, y: minY }, { x: maxX, y: maxY }) + 100
  return add(aim, { x: heading.x * reach, y: heading.y * reach })
}

/** Where an elbow that someone shaped meets a shape squarely: at the level that it had, while the shape is still there. */
function squareEnd(arrow: Shape, target: Shape, aim: Point, route: Polyline): Point {
  const [extent, corner = aim, next = aim] = [extentOf(target), route[1], route[2]]
  const [along, across] = startsFlat(route) ? (['x', 'y'] as const) : (['y', 'x'] as const)
  const kept = { ...aim, [across]: corner[across] }
  const level = containsPoint(extent, kept) ? kept : aim
  const from = { ...level, [along]: corner[along] }
  // A shape that has moved onto the next segment is met by that.
  return containsPoint(extent, from) && route.length > 3
    ? stopAtOutline(arrow, target, { ...from, [across]: next[across] }, { ...from, [across]: aim[across] })
    : stopAtOutline(arrow, target, from, level)
}

/** A line's points on the board with its bound ends in place, and the corners that it turns if it is an elbow. */
export function resolveLine(line: Shape, find: FindShape): ResolvedLine {
  const stored = pointsOf(line)
  const resolved = resolveThrough(stored, line, find)
  const [from, bend, to] = stored
  if (line.route !== 'curved' || !from || !bend || !to || stored.length > 3) return resolved
  // A simple curve keeps its form as its ends move.
  const [start, end] = [firstOf(resolved.points), lastOf(resolved.points)]
  const stretch = distance(start, end) / (distance(from, to) || 1)
  const carried = polar(
    start,
    angleTo(from, bend) - angleTo(from, to) + angleTo(start, end),
    distance(from, bend) * stretch,
  )
  return resolveThrough([from, stretch > 0 && stretch < MAX_STRETCH ? carried : bend, to], line, find)
}

function resolveThrough(stored: readonly Point[], line: Shape, find: FindShape): ResolvedLine {
  const inner = stored.slice(1, -1)
  const findsOwnWay = line.route === 'elbow' && inner.length === 0
  const [startTarget, endTarget] = [targetOf(line, line.start, find), targetOf(line, line.end, find)]
  const startAim = startTarget && line.start ? aimOf(startTarget, line.start) : firstOf(stored)
  const endAim = endTarget && line.end ? aimOf(endTarget, line.end) : lastOf(stored)

  const settle = (
    binding: Binding | null,
    target: Shape | undefined,
    aim: Point,
    neighbour: Point,
    route: Polyline,
  ): Point => {
    if (!target || target.points || binding?.exact) return aim
    if (line.route === 'elbow' && !findsOwnWay) return squareEnd(line, target, aim, route)
    return stopAtOutline(line, target, findsOwnWay ? facingSide(target, aim, neighbour) : neighbour, aim)
  }
  const start = settle(line.start, startTarget, startAim, inner[0] ?? endAim, stored)
  const end = settle(line.end, endTarget, endAim, inner.at(-1) ?? startAim, stored.toReversed())

  if (line.route !== 'elbow') return { points: [start, ...inner, end], course: null }
  if (!findsOwnWay) {
    const course = stretchElbow(stored, start, end)
    return { points: course, course }
  }
  const outward = startTarget ? subtract(start, middleOf(startTarget)) : subtract(end, start)
  return { points: [start, end], course: plainElbow(start, end, !!headingOf(outward).x) }
}
