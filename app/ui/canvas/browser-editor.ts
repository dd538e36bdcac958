import { systemClock } from '../../../signaling/platform/clock'
import type { Board } from '../../core/board/board'
import type { FrameClock } from '../../editor/frame-clock'
import { createEditor, type Editor } from '../../editor/editor'
import { reducedMotion } from '../kit/media'
import { showError, toast } from '../kit/toasts'

const clock: FrameClock = {
  ...systemClock,
  nextFrame(run) {
    const frame = requestAnimationFrame(run)
    return () => cancelAnimationFrame(frame)
  },
}

export function browserEditor(board: Board, author: () => string): Editor {
  const editor = createEditor(board, {
    clock,
    author,
    reducedMotion: () => reducedMotion.get(),
  })
  editor.events.on('refused', (message) => (board.isGuest.get() ? toast : showError)(message))
  return editor
}
