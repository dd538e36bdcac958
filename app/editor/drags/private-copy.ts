import { copiesOf } from '../../core/board/copies'
import { ORIGIN, subtract } from '../../core/board/geometry/point'
import { addCopies, toCopy } from '../actions/add'
import type { Pointer } from '../input/events'
import type { Parts } from '../parts'
import type { Drag } from '../tools/tool'

const MAX_DRAFTS = 100

/** Drags a copy during private writing. It is shown to nobody else, and made only where it is let go. */
export function privateCopyDrag(
  parts: Pick<Parts, 'board' | 'selection' | 'toolOverlay'>,
  first: Pointer,
): Drag {
  const { board, selection, toolOverlay } = parts
  const shapes = toCopy(board, selection.now.shapes)
  let offset = ORIGIN
  return {
    move({ point }) {
      offset = subtract(point, first.point)
      const drafts = copiesOf(shapes.slice(0, MAX_DRAFTS), offset).flatMap(
        (copy) => board.preview(copy) ?? [],
      )
      toolOverlay.set({ busy: true, drafts, cursor: 'copy' })
    },
    release: () => addCopies(parts, shapes, offset),
  }
}
