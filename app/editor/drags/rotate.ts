import { IDENTITY, rotation } from '../../core/board/geometry/matrix'
import { angleTo } from '../../core/board/geometry/point'
import { middleOf, type TurnedBox } from '../../core/board/placement'
import { transformSelection } from '../actions/transform'
import type { Pointer } from '../input/events'
import type { Parts } from '../parts'
import { snapAngle } from '../snapping'
import type { Drag } from '../tools/tool'
import { Lift } from './lift'

const QUARTER_TURN = Math.PI / 2
/** This near to upright, upright is meant. */
const UPRIGHT_PULL = Math.PI / 90

/** Turns the selection about its centre. Shift turns in steps of 15 degrees. */
export function rotateDrag(
  parts: Pick<Parts, 'board' | 'selection' | 'toolOverlay'>,
  box: TurnedBox,
  first: Pointer,
): Drag {
  const lift = new Lift(parts.board, parts.selection.now.unlocked)
  const pivot = middleOf(box)
  let matrix = IDENTITY
  return {
    move({ point, shift }) {
      const free = box.angle + angleTo(pivot, point) - angleTo(pivot, first.point)
      const upright = Math.round(free / QUARTER_TURN) * QUARTER_TURN
      const angle = shift ? snapAngle(free) : Math.abs(free - upright) < UPRIGHT_PULL ? upright : free
      matrix = rotation(angle - box.angle, pivot)
      parts.toolOverlay.set({ ...lift.overlayAt(matrix), cursor: 'grabbing' })
    },
    release: () => transformSelection(parts, matrix),
  }
}
