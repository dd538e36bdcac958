import type { Parts } from '../parts'
import type { Tool } from './tool'

/** Points without leaving a mark. The trail is drawn from the cursor, here and on every other screen. */
export function laserTool({ toolOverlay }: Pick<Parts, 'toolOverlay'>): Tool {
  return {
    press() {
      toolOverlay.set({ isPointing: true })
      return { isFreehand: true, move() {}, release() {} }
    },
  }
}
