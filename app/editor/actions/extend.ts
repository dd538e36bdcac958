import { isBindable } from '../../core/board/binding'
import { boundsOfBox, expand, heightOf, overlaps, widthOf, type Box } from '../../core/board/geometry/bounds'
import type { Point } from '../../core/board/geometry/point'
import { isContainer, isFrame, isNote, kindOf } from '../../core/board/kinds'
import { isClear } from '../../core/board/palette'
import { CENTER, extentOf, middleOf, placeLine } from '../../core/board/placement'
import type { Shape } from '../../core/board/shape'
import { pickStyle, STYLE_KEYS } from '../../core/board/style'
import type { Parts } from '../parts'
import { newShape } from './add'

const NOTE_GAP = 20
const ARROW_GAP = 100
const MAX_TRIES = 100

export const canExtend = (shape: Shape): boolean =>
  isNote(shape) || (kindOf(shape).body === 'hollow' && !isContainer(shape) && !shape.slot)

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

/** Adds the next note, or a like shape joined by an arrow, ready to be typed in. */
export function extend(
  parts: Pick<Parts, 'board' | 'styles' | 'author' | 'text' | 'view'>,
  shape: Shape,
  heading: Point,
): void {
  const place = placeBeside(parts, shape, heading)
  const next = {
    ...newShape(parts, shape.type),
    ...pickStyle(shape, STYLE_KEYS),
    ...place,
    angle: shape.angle,
    chosen: shape.chosen,
  }
  const arrow = {
    ...newShape(parts, 'arrow'),
    ...placeLine([middleOf(shape), middleOf(place)]),
    ...(!isClear(shape.stroke) && pickStyle(shape, ['stroke', 'strokeWidth', 'roughness'])),
    route: 'elbow' as const,
    start: { shape: shape.id, anchor: CENTER, exact: false },
    end: { shape: next.id, anchor: CENTER, exact: false },
  }
  parts.board.edit((edit) => edit.add(isNote(shape) ? [next] : [next, arrow]))
  const added = parts.board.get(next.id)
  if (!added) return
  parts.view.reveal(added)
  parts.text.start(added)
}
