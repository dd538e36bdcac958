import type { Pointer } from '../input/events'
import { NO_TOOL_OVERLAY, type Parts } from '../parts'
import { reportingRefusal } from '../refusals'
import type { Drag, Tool } from './tool'

/** Takes the place of a tool whose code is on its way. A press is played into the real one when that has come. */
export function standInTool({ events, toolOverlay }: Parts, real: () => Tool): Tool {
  return {
    press(first) {
      const moves: Pointer[] = []
      let drag: Drag | undefined
      let isReleased = false
      const stop = events.on('equipped', () => {
        stop()
        reportingRefusal(events, () => {
          drag = real().press(first)
          for (const pointer of moves) drag.move(pointer)
          if (!isReleased) return
          drag.release()
          toolOverlay.set(real().resting?.() ?? NO_TOOL_OVERLAY)
        })
      })
      events.emit('waiting')
      return {
        move: (pointer) => void (drag ? drag.move(pointer) : moves.push(pointer)),
        release: () => void (drag ? drag.release() : (isReleased = true)),
        cancel: () => (drag ? drag.cancel?.() : stop()),
      }
    },
  }
}
