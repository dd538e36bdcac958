import { translation } from '../../core/board/geometry/matrix'
import { add, ORIGIN, subtract } from '../../core/board/geometry/point'
import { addCopies, toCopy } from '../actions/add'
import { frameAmong, frameAround, framesWithin, withContent } from '../../core/board/containers'
import { isFrame } from '../../core/board/kinds'
import { transformSelection } from '../actions/transform'
import type { Pointer } from '../input/events'
import type { Parts } from '../parts'
import { NO_SNAP, Snapper } from '../snapping'
import type { Drag } from '../tools/tool'
import { Lift } from './lift'
import { privateCopyDrag } from './private-copy'

type Moving = Pick<Parts, 'board' | 'view' | 'selection' | 'toolOverlay' | 'preferences'>

/** Moves the selection, or a copy of it once Alt has been down. */
export function moveDrag(parts: Moving, first: Pointer): Drag {
  let isCopy = first.alt
  const begin = (): Drag =>
    isCopy && parts.board.privateNotes.taking !== null
      ? privateCopyDrag(parts, first)
      : carry(parts, first, isCopy)
  let drag = begin()
  return {
    move(pointer) {
      if (pointer.alt && !isCopy) {
        isCopy = true
        drag = begin()
      }
      drag.move(pointer)
    },
    release: () => drag.release(),
    cancel: () => drag.cancel?.(),
  }
}

/** Shift keeps to one axis, and Ctrl or Cmd turns snapping off. */
function carry(parts: Moving, first: Pointer, isCopy: boolean): Drag {
  const { board, selection, toolOverlay } = parts
  const originals = selection.now.shapes
  const undoStep = {}
  if (isCopy) addCopies(parts, toCopy(board, originals), ORIGIN, undoStep)
  const { unlocked } = selection.now
  const lift = new Lift(board, withContent(board, unlocked))
  const snapper = new Snapper(parts, lift.ids)
  const landsIn = unlocked.some(isFrame) ? frameAround : frameAmong
  let offset = ORIGIN

  return {
    move({ point, shift, mod }) {
      const travel = subtract(point, first.point)
      const isAcross = Math.abs(travel.x) >= Math.abs(travel.y)
      const axes = { x: !shift || isAcross, y: !shift || !isAcross }
      const [x, y] = [axes.x ? travel.x : 0, axes.y ? travel.y : 0]
      const { minX, minY, maxX, maxY } = lift.extent
      const bounds = { minX: minX + x, minY: minY + y, maxX: maxX + x, maxY: maxY + y }
      const { nudge, guides } = mod ? NO_SNAP : snapper.bounds(bounds, axes)
      offset = add({ x, y }, nudge)
      const frame = landsIn(
        framesWithin(board, bounds).filter(({ id }) => !lift.ids.has(id)),
        bounds,
      )
      const targets = frame && frame.id !== unlocked[0]?.frame ? [frame] : undefined
      toolOverlay.set({ ...lift.overlayAt(translation(offset)), guides, targets, cursor: 'move' })
    },
    release: () => transformSelection(parts, translation(offset), undoStep),
    cancel() {
      board.history.discard(undoStep)
      selection.set(originals)
    },
  }
}
