import { boundsOfBox, encloses, expand, type Box } from '../../core/board/geometry/bounds'
import { isFrame, kindOf } from '../../core/board/kinds'
import type { Shape } from '../../core/board/shape'
import type { Parts } from '../parts'

const GAP = 24
const RINGS = 20
const LEAST_STEP = 16

/**
 * The place nearest to the middle of the view where a box covers nothing but frames and outlines that it fits in.
 * A new frame is meant to cover things, and keeps clear only of other frames.
 */
export function freePlace(
  { board, view }: Pick<Parts, 'board' | 'view'>,
  width: number,
  height: number,
  isForFrame = false,
): Box {
  const middle = view.center()
  const steps = Array.from({ length: 2 * RINGS + 1 }, (_, index) => index - RINGS)
  const [stepX, stepY] = [Math.max(width / 4, LEAST_STEP), Math.max(height / 4, LEAST_STEP)]
  const places = steps
    .flatMap((down) => steps.map((across) => ({ x: across * stepX, y: down * stepY })))
    // Of two that are as near, the one that is read later.
    .sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y) || b.y - a.y || b.x - a.x)
    .map(({ x, y }) => ({
      x: Math.round(middle.x + x - width / 2),
      y: Math.round(middle.y + y - height / 2),
      width,
      height,
    }))
  function isFree(box: Box): boolean {
    const room = expand(boundsOfBox(box), GAP)
    const isBackdrop = (shape: Shape): boolean =>
      isForFrame
        ? !isFrame(shape)
        : isFrame(shape) || (kindOf(shape).body === 'hollow' && encloses(shape, room))
    return board.search(room).every(isBackdrop)
  }
  return places.find(isFree) ?? (places[0] as Box)
}
