import { boundsOfPoints, boxOf, type Box } from '../../core/board/geometry/bounds'
import { add, subtract, type Point } from '../../core/board/geometry/point'
import { isFrame, kindOf } from '../../core/board/kinds'
import { newFrame, newShape } from '../actions/add'
import { type NamedInput } from '../../core/board/shape'
import type { Modifiers } from '../input/events'
import type { Parts } from '../parts'
import { NO_SNAP, Snapper } from '../snapping'
import { draftOverlay, putToolDown } from './drafting'
import { clickOrDrag, type Tool } from './tool'

/** Shift makes it square, and Alt grows it from its centre. */
function boxBetween(from: Point, to: Point, { shift, alt }: Modifiers): Box {
  const { x, y } = subtract(to, from)
  const side = Math.max(Math.abs(x), Math.abs(y))
  const span = shift ? { x: x < 0 ? -side : side, y: y < 0 ? -side : side } : { x, y }
  const box = boxOf(boundsOfPoints([alt ? subtract(from, span) : from, add(from, span)]))
  return { ...box, width: Math.max(box.width, 1), height: Math.max(box.height, 1) }
}

/** Draws any kind that is made by dragging out a box. */
export function boxTool(parts: Parts, type: string): Tool {
  const { board, toolOverlay } = parts

  const begin = (): NamedInput => (isFrame({ type }) ? newFrame(parts) : newShape(parts, type))

  function commit(shape: NamedInput): void {
    putToolDown(
      parts,
      board.edit((edit) => edit.add([shape])),
    )
  }

  function place(center: Point): void {
    const { width = 1, height = 1 } = kindOf({ type }).firstSize ?? {}
    commit({ ...begin(), x: center.x - width / 2, y: center.y - height / 2, width, height })
  }

  return {
    place,
    press: (first) =>
      clickOrDrag(
        () => place(first.point),
        () => {
          const snapper = new Snapper(parts)
          const from = add(first.point, (first.mod ? NO_SNAP : snapper.point(first.point)).nudge)
          let shape = begin()
          return {
            move(pointer) {
              const { nudge, guides } = pointer.mod || pointer.shift ? NO_SNAP : snapper.point(pointer.point)
              shape = { ...shape, ...boxBetween(from, add(pointer.point, nudge), pointer) }
              toolOverlay.set({ ...draftOverlay(board, shape), guides })
            },
            release: () => commit(shape),
          }
        },
      ),
  }
}
