import type { Parts } from '../parts'
import type { Tool } from './tool'

/** Points without leaving a mark. The trail is drawn from the cursor, here and on every other screen. */
export function laserTool({ sketch }: Pick<Parts, 'sketch'>): Tool {
  return {
    press() {
      sketch.set({ isPointing: true })
      return { isFreehand: true, move() {}, release() {} }
    },
  }
}
