import { afterAgenda } from '../../core/agenda/steps'
import { copiesOf } from '../../core/board/copies'
import { centerOf } from '../../core/board/geometry/bounds'
import type { NamedInput } from '../../core/board/shape'
import { extentOfShapes } from '../../core/files/drawing'
import type { Editor } from '../../editor/editor'
import { PITCH } from '../notes/cells'

/** Copies of a template's shapes, beside whatever is on the board. Their steps and slides follow the board's own. */
export function placedTemplate(
  { board, view }: Pick<Editor, 'board' | 'view'>,
  shapes: readonly NamedInput[],
): NamedInput[] {
  const [extent, taken] = [extentOfShapes(shapes), board.bounds()]
  if (!extent) return []
  const [from, to] = taken
    ? [
        { x: extent.minX, y: extent.minY },
        { x: taken.maxX + PITCH, y: taken.minY },
      ]
    : [centerOf(extent), view.center()]
  const copies = copiesOf(shapes, { x: Math.round(to.x - from.x), y: Math.round(to.y - from.y) })
  const hasSlides = board.frames().length > 0
  return afterAgenda(
    board,
    copies.map((copy) => (hasSlides && copy.page ? { ...copy, page: null } : copy)),
  )
}
