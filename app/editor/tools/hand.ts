import type { Parts } from '../parts'
import type { Tool } from './tool'

export function handTool({ view, sketch }: Pick<Parts, 'view' | 'sketch'>): Tool {
  return {
    press({ screen }) {
      let last = screen
      sketch.set({ cursor: 'grabbing' })
      return {
        isFreehand: true,
        move(pointer) {
          view.panBy({ x: last.x - pointer.screen.x, y: last.y - pointer.screen.y })
          last = pointer.screen
        },
        release: () => undefined,
      }
    },
  }
}
