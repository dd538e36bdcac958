import { distance } from '../../core/board/geometry/point'
import { shapeAt } from '../../core/board/hit-test'
import type { Parts } from '../parts'
import { textActionAt } from '../text-targets'
import type { Tool } from './tool'

/** Drags the board. For a viewer, who starts with this tool, a click also picks a shape and so shows its link. */
export function handTool(
  parts: Pick<Parts, 'board' | 'view' | 'toolOverlay' | 'selection' | 'editable' | 'events'>,
): Tool {
  const { board, view, toolOverlay, selection, editable } = parts
  return {
    press(first) {
      const { screen, point, reach } = first
      let last = screen
      toolOverlay.set({ cursor: 'grabbing' })
      return {
        isFreehand: true,
        move(pointer) {
          view.panBy({ x: last.x - pointer.screen.x, y: last.y - pointer.screen.y })
          last = pointer.screen
        },
        release() {
          if (distance(screen, last) > (reach * view.zoom) / 2) return
          textActionAt(parts, first)?.()
          if (editable.get()) return
          const shape = shapeAt(board, point, reach)
          selection.set(shape ? [shape] : [])
        },
      }
    },
  }
}
