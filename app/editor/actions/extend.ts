import { isBindable } from '../../core/board/binding'
import { boundsOfBox, expand, heightOf, overlaps, widthOf, type Box } from '../../core/board/geometry/bounds'
import type { Point } from '../../core/board/geometry/point'
import { isFrame, isNote, kindOf } from '../../core/board/kinds'
import { isClear } from '../../core/board/palette'
import { CENTER, extentOf, middleOf, placeLine } from '../../core/board/placement'
import type { NamedInput, Shape } from '../../core/board/shape'
import { pickStyle, STYLE_KEYS } from '../../core/board/style'
import type { Parts, Selecting } from '../parts'
import { newShape } from './add'

const NOTE_GAP = 20
const ARROW_GAP = 100
const MAX_TRIES = 100

/** Whether a shape is a box of a diagram, which the next is joined to by an arrow. */
export const isNode = (shape: Shape): boolean => !!(kindOf(shape).isClosed ?? shape.icon)

export const canExtend = (shape: Shape): boolean => isNote(shape) || isNode(shape)

/** The first free place in a direction. Notes queue up; a diagram fans out to the sides. */
function placeBeside({ board }: Pick<Parts, 'board'>, shape: Shape, heading: Point): Box {
  const extent = extentOf(shape)
  const queues = isNote(shape)
  const stride = (gap: number): Point => ({ x: widthOf(extent) + gap, y: heightOf(extent) + gap })
  const [ahead, aside] = [stride(queues ? NOTE_GAP : ARROW_GAP), stride(2 * NOTE_GAP)]
  const places = Array.from({ length: MAX_TRIES }, (_, attempt) => {
    const steps = queues ? attempt + 1 : 1
    const sideways = queues ? 0 : Math.ceil(attempt / 2) * (attempt % 2 ? 1 : -1)
    return {
      x: shape.x + heading.x * ahead.x * steps + Math.abs(heading.y) * aside.x * sideways,
      y: shape.y + heading.y * ahead.y * steps + Math.abs(heading.x) * aside.y * sideways,
      width: shape.width,
      height: shape.height,
    }
  })
  // What the shape itself lies on is background, and not in the way.
  const isInTheWay = (other: Shape): boolean =>
    isBindable(other) && !isFrame(other) && !overlaps(extentOf(other), extent)
  const isFree = (place: Box): boolean =>
    !board.search(expand(boundsOfBox(place), -NOTE_GAP / 2)).some(isInTheWay)
  return places.find(isFree) ?? places[0] ?? shape
}

type Drawing = Pick<Parts, 'board' | 'styles' | 'author'>

/** A shape of the same kind and look, yet to be placed. */
export function nextLike(parts: Drawing, shape: Shape): NamedInput {
  const { angle, chosen, icon } = shape
  return { ...newShape(parts, shape.type), ...pickStyle(shape, STYLE_KEYS), angle, chosen, icon }
}

/** An elbow arrow that is tied to two shapes, and drawn like the outline of the first. */
export function arrowBetween(parts: Drawing, from: Shape, to: Box & { readonly id: string }): NamedInput {
  const hasOutline = kindOf(from).body === 'hollow' && !isClear(from.stroke)
  return {
    ...newShape(parts, 'arrow'),
    ...placeLine([middleOf(from), middleOf(to)]),
    ...(hasOutline && pickStyle(from, ['stroke', 'strokeWidth', 'roughness'])),
    route: 'elbow',
    start: { shape: from.id, anchor: CENTER, exact: false },
    end: { shape: to.id, anchor: CENTER, exact: false },
  }
}

/** Adds an arrow and selects it, so that Enter labels it. */
export function addArrow({ board, selection }: Selecting, arrow: NamedInput): void {
  selection.setIds(board.edit((edit) => edit.add([arrow])))
}

/** Adds the shape that follows another, ready to be typed in. An arrow joins them, unless they are notes. */
export function addNext(
  parts: Drawing & Pick<Parts, 'text' | 'view'>,
  shape: Shape,
  next: NamedInput & Box,
): void {
  parts.board.edit((edit) => edit.add(isNote(shape) ? [next] : [next, arrowBetween(parts, shape, next)]))
  const added = parts.board.get(next.id)
  if (!added) return
  parts.view.reveal(added)
  parts.text.start(added)
}

/** Adds the next note, or a like shape, at the first free place in a direction. */
export function extend(parts: Drawing & Pick<Parts, 'text' | 'view'>, shape: Shape, heading: Point): void {
  addNext(parts, shape, { ...nextLike(parts, shape), ...placeBeside(parts, shape, heading) })
}
