import { canTie } from '../core/board/binding'
import { around, containsPoint } from '../core/board/geometry/bounds'
import { add, distance, lerp, type Point } from '../core/board/geometry/point'
import { crossings, distanceTo, nearestOn, surrounds, type Polyline } from '../core/board/geometry/polyline'
import { edgeOnBoard } from '../core/board/hit-test'
import { isFrame, kindOf } from '../core/board/kinds'
import { CENTER, middleOf, pointAt, shareAt } from '../core/board/placement'
import type { Binding, Shape } from '../core/board/shape'
import type { Pointer } from './input/events'
import type { Parts } from './parts'
import { NO_SNAP, snapDirection, type Snapper } from './snapping'

/** Where a point of a line goes, and what it is tied to there. */
export interface Aim {
  readonly point: Point
  readonly binding: Binding | null
  readonly targets: readonly Shape[]
  readonly guides: readonly Polyline[]
  /** Shift has set the angle at which the line arrives. */
  readonly keepsAngle?: true
}

const SIDES: readonly Point[] = [
  { x: 0.5, y: 0 },
  { x: 1, y: 0.5 },
  { x: 0.5, y: 1 },
  { x: 0, y: 0.5 },
]

function bindingTo(target: Shape, { point, reach }: Pointer, isShared: boolean): Binding {
  const edge = edgeOnBoard(target)
  const shape = target.id
  if (distanceTo(edge, point) <= reach) {
    const side = SIDES.map((share) => nearestOn(edge, pointAt(target, share))).find(
      (at) => distance(at, point) <= reach * 1.5,
    )
    return { shape, anchor: shareAt(target, side ?? nearestOn(edge, point)), exact: true }
  }
  // An arrow within one shape, or onto a picture, points at a spot. Otherwise it points at the shape.
  const meansSpot = isShared || (target.image && distance(point, middleOf(target)) > reach * 2)
  return meansSpot
    ? { shape, anchor: shareAt(target, point), exact: true }
    : { shape, anchor: CENTER, exact: false }
}

/** The smallest shape under the pointer that nothing solid covers. */
function targetAt(
  board: Parts['board'],
  { point, reach }: Pointer,
  otherEnd: Point | undefined,
): Shape | undefined {
  let best: Shape | undefined
  for (const shape of board.within(around(point, reach)).reverse()) {
    if (!canTie({ type: 'arrow' }, shape) || (shape.clip && !containsPoint(shape.clip, point))) continue
    const edge = edgeOnBoard(shape)
    // A frame, or a shape that both ends lie in, is only the backdrop.
    const isBackdrop = isFrame(shape) || (!shape.image && !!otherEnd && surrounds(edge, otherEnd))
    const isOver = !shape.points && surrounds(edge, point)
    if (!(isOver && !isBackdrop) && distanceTo(edge, point) > reach) continue
    if (!best || shape.width * shape.height < best.width * best.height) best = shape
    if (isOver && (kindOf(shape).body === 'solid' || shape.fill !== 'none')) break
  }
  return best
}

/** Ties an end to where a line from one point through another first meets a shape, so that the line keeps its angle. */
export function tieOnRay(target: Shape, from: Point, through: Point): Binding | null {
  const far = lerp(from, through, 1 + (target.width + target.height) / (distance(from, through) || 1))
  const edge = edgeOnBoard(target)
  const [share] = !target.points && surrounds(edge, from) ? [] : crossings(from, far, edge)
  return share === undefined
    ? null
    : { shape: target.id, anchor: shareAt(target, lerp(from, far, share)), exact: true }
}

interface Aiming {
  readonly snapper: Snapper
  readonly binds: boolean
  /** The point before, from which Shift measures the angle. */
  readonly neighbour?: Point
  /** Where the line's other end was put, and what it is bound to. */
  readonly other?: { readonly point: Point; readonly binding: Binding | null }
}

/** Ctrl or Cmd places the point freely. */
export function aimAt(
  board: Parts['board'],
  pointer: Pointer,
  { snapper, binds, neighbour, other }: Aiming,
): Aim {
  const free = { binding: null, targets: [], guides: [] }
  const target = binds && !pointer.mod ? targetAt(board, pointer, other?.point) : undefined
  if (pointer.shift && neighbour) {
    const point = snapDirection(neighbour, pointer.point)
    const binding = target ? tieOnRay(target, neighbour, point) : null
    if (!target || binding)
      return { ...free, point, binding, targets: target ? [target] : [], keepsAngle: true }
  }
  if (target) {
    const binding = bindingTo(target, pointer, other?.binding?.shape === target.id)
    return { ...free, point: pointer.point, binding, targets: [target] }
  }
  const { nudge, guides } = pointer.mod ? NO_SNAP : snapper.linePoint(pointer.point)
  return { ...free, point: add(pointer.point, nudge), guides }
}

/** An end that was put inside a shape points at that very spot, if the line never leaves the shape. */
export function keptInside(board: Parts['board'], end: Aim, otherEnd: Point): Binding | null {
  const target = end.binding && !end.binding.exact ? board.get(end.binding.shape) : undefined
  if (!target || !surrounds(edgeOnBoard(target), otherEnd)) return end.binding
  return { shape: target.id, anchor: shareAt(target, end.point), exact: true }
}
