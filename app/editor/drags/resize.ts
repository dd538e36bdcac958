import { IDENTITY, scaling, type Matrix } from '../../core/board/geometry/matrix'
import { add, rotate, scale, subtract, type Point } from '../../core/board/geometry/point'
import { isFrame, isStack, kindOf } from '../../core/board/kinds'
import { middleOf, pointAt, type TurnedBox } from '../../core/board/placement'
import { transformShape } from '../../core/board/transform'
import { withContent } from '../../core/board/containers'
import { transformSelection } from '../actions/transform'
import { cursorFor, shareOfSide } from '../handles'
import type { Pointer } from '../input/events'
import type { Parts } from '../parts'
import type { Selected } from '../selection'
import { NO_SNAP, Snapper } from '../snapping'
import type { Drag } from '../tools/tool'
import { Lift } from './lift'

const sizesAlone = (shape: { type: string }): boolean => isFrame(shape) || isStack(shape)

/** Whether a stretch must be even. Shift asks for the opposite of what is usual for the selection. */
function isEven({ only, shapes }: Selected, side: Point, shift: boolean): boolean {
  const isCorner = side.x !== 0 && side.y !== 0
  // A turned shape among others would have to be skewed.
  if (!only && shapes.some((shape) => Math.abs(Math.sin(shape.angle * 2)) > 1e-6)) return true
  if (only && kindOf(only).isBareText) return side.y !== 0
  const usually = only
    ? !!kindOf(only).keepsProportions
    : shapes.some((shape) => kindOf(shape).keepsProportions || shape.text)
  return (usually && (isCorner || !!only?.image)) !== shift
}

/** Stretches the selection. A lone frame or column changes its own size, and leaves its content as it is. */
export function resizeSelection(
  parts: Pick<Parts, 'board' | 'selection'>,
  matrix: Matrix,
  mergeKey?: unknown,
): void {
  const { board, selection } = parts
  const { only } = selection.now
  if (!only || !sizesAlone(only) || only.locked) return transformSelection(parts, matrix, mergeKey)
  board.edit((edit) => edit.update(only.id, transformShape(only, matrix)), { mergeKey })
}

/** Drags one side or corner of the selection's box. Alt stretches from the centre; past the far side it mirrors. */
export function resizeDrag(
  parts: Pick<Parts, 'board' | 'view' | 'selection' | 'toolOverlay' | 'preferences'>,
  box: TurnedBox,
  side: Point,
  first: Pointer,
): Drag {
  const { board, view, selection, toolOverlay } = parts
  const selected = selection.now
  const lift = new Lift(
    board,
    selected.only && sizesAlone(selected.only) ? selected.unlocked : withContent(board, selected.unlocked),
  )
  const snapper = new Snapper(parts, lift.ids)
  const held = pointAt(box, shareOfSide(side))
  const cursor = cursorFor({ does: 'resize', side }, box.angle)
  let matrix = IDENTITY

  return {
    move({ point, shift, alt, mod }) {
      const even = isEven(selected, side, shift)
      const pivot = alt ? middleOf(box) : pointAt(box, shareOfSide(scale(side, -1)))
      const dragged = add(held, subtract(point, first.point))
      const snaps = !mod && !even && box.angle === 0
      const { nudge, guides } = snaps ? snapper.point(dragged, { x: side.x !== 0, y: side.y !== 0 }) : NO_SNAP
      const was = rotate(subtract(held, pivot), -box.angle)
      const now = rotate(subtract(add(dragged, nudge), pivot), -box.angle)
      const stretch = (axis: 'x' | 'y'): number | null => {
        if (side[axis] === 0 || Math.abs(was[axis]) < 1e-6) return null
        // Nothing could be stretched back from no size at all.
        const length = Math.max(Math.abs(now[axis]), 1 / view.zoom)
        return (now[axis] < 0 ? -length : length) / was[axis]
      }
      const [x, y] = [stretch('x'), stretch('y')]
      const size = Math.max(Math.abs(x ?? 0), Math.abs(y ?? 0)) || 1
      const factor = even
        ? { x: Math.sign(x ?? 1) * size, y: Math.sign(y ?? 1) * size }
        : { x: x ?? 1, y: y ?? 1 }
      matrix = scaling(factor, pivot, box.angle)
      toolOverlay.set({ ...lift.overlayAt(matrix), guides, cursor })
    },
    release: () => resizeSelection(parts, matrix),
  }
}
