import type { Board } from '../../core/board/board'
import { isFrame, kindOf } from '../../core/board/kinds'
import type { Shape } from '../../core/board/shape'

/** A narrower column of words than this would be worse than a line that sticks out. */
const LEAST_EMS = 8
const MOST_MARGIN_EMS = 2

/** The width at which a text starts to wrap, if typing has just taken it to the edge of its frame. */
export function widthInFrame(board: Board, before: Shape): number | null {
  const text = board.get(before.id)
  if (!text || !kindOf(text).isBareText || text.wraps || text.angle || text.align !== 'start') return null
  const frame = board.get(text.frame ?? '')
  if (!frame || !isFrame(frame)) return null
  const margin = Math.min(Math.max(text.x - frame.x, 0), text.fontSize * MOST_MARGIN_EMS)
  const room = frame.x + frame.width - margin - text.x
  return before.width <= room && text.width > room && room >= text.fontSize * LEAST_EMS ? room : null
}
