import type { Box } from '../../core/board/geometry/bounds'
import type { Point } from '../../core/board/geometry/point'
import { isInside } from '../../core/board/hit-test'
import { middleOf, placeLine } from '../../core/board/placement'
import type { NamedInput, Shape } from '../../core/board/shape'
import { addArrow, addNext, arrowBetween, nextLike } from '../actions/extend'
import { aimAt } from '../aiming'
import type { Parts } from '../parts'
import { Snapper } from '../snapping'
import { draftOverlay } from '../tools/drafting'
import type { Drag } from './drag'

/** A new shape this near to being level with the first is made level, so that its arrow is straight. */
const LEVEL_PIXELS = 16

/** The drag from a handle on a shape's side. It ends in an arrow to another shape, or over nothing in the next shape. */
export function connectDrag(parts: Parts, from: Shape): Drag {
  const { board, view, toolOverlay } = parts
  const snapper = new Snapper(parts)
  const like = nextLike(parts, from)
  let finish: (() => void) | undefined

  function nextAt({ x, y }: Point): NamedInput & Box {
    const level = (at: number, own: number): number =>
      Math.abs(at - own) * view.zoom < LEVEL_PIXELS ? own : at
    const { width, height } = from
    return { ...like, x: level(x - width / 2, from.x), y: level(y - height / 2, from.y), width, height }
  }

  return {
    move(pointer) {
      const other = { point: middleOf(from), binding: null }
      const { binding, targets } = aimAt(board, pointer, { snapper, binds: true, other })
      const [target] = targets
      if (target?.id === from.id || (!target && isInside(from, pointer.point))) {
        finish = undefined
        toolOverlay.set({ busy: true })
      } else if (target) {
        const arrow = { ...arrowBetween(parts, from, target), end: binding }
        finish = () => addArrow(parts, arrow)
        toolOverlay.set({ ...draftOverlay(board, arrow), targets })
      } else {
        const next = nextAt(pointer.point)
        finish = () => addNext(parts, from, next)
        const [shape, arrow] = [board.preview({ ...next, opacity: 0.4 }), arrowBetween(parts, from, next)]
        // The new shape is not on the board yet, so the arrow cannot be tied to it.
        const loose = {
          ...arrow,
          ...placeLine([middleOf(from), nearestSide(next, middleOf(from))]),
          end: null,
        }
        const overlay = draftOverlay(board, loose)
        toolOverlay.set({ ...overlay, drafts: [...(overlay.drafts ?? []), ...(shape ? [shape] : [])] })
      }
    },
    release: () => board.get(from.id) && finish?.(),
  }
}

function nearestSide(box: Box, to: Point): Point {
  const middle = middleOf(box)
  const [across, down] = [to.x - middle.x, to.y - middle.y]
  return Math.abs(across) - box.width > Math.abs(down) - box.height
    ? { x: middle.x + (Math.sign(across) * box.width) / 2, y: middle.y }
    : { x: middle.x, y: middle.y + (Math.sign(down) * box.height) / 2 }
}
