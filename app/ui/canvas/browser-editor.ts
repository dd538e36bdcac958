import { systemClock } from '../../../signaling/protocol/clock'
import type { Board } from '../../core/board/board'
import type { Clock } from '../../editor/clock'
import { createEditor, type Editor } from '../../editor/editor'
import { reducedMotion } from '../kit/media'

const clock: Clock = {
  ...systemClock,
  nextFrame(run) {
    const frame = requestAnimationFrame(run)
    return () => cancelAnimationFrame(frame)
  },
}

export function browserEditor(board: Board, author: () => string): Editor {
  return createEditor(board, {
    clock,
    author,
    reducedMotion: () => reducedMotion.get(),
  })
}
