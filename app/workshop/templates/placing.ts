import { afterAgenda } from '../../core/agenda/steps'
import { copiesOf } from '../../core/board/copies'
import { centerOf } from '../../core/board/geometry/bounds'
import { extentOfAll } from '../../core/board/placement'
import type { NamedInput } from '../../core/board/shape'
import type { Editor } from '../../editor/editor'
import { PITCH } from '../notes/cells'

/** Copies of a template's shapes, beside whatever is on the board. Their steps and slides follow the board's own. */
export function placedTemplate(
  { board, view }: Pick<Editor, 'board' | 'view'>,
  shapes: readonly NamedInput[],
): NamedInput[] {
  const extent = extentOfAll(shapes.map((shape) => ({ x: 0, y: 0, width: 0, height: 0, angle: 0, ...shape })))
  const taken = board.bounds()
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
