import type { Board } from '../../core/board/board'
import { withContent } from '../../core/board/containers'
import { t } from '../../core/language/translate'
import { groupFramesIn } from '../breakouts/breakouts'

const GROUP = { width: 720, height: 500 }
const GAP = 60

/** The frames for a step's breakouts: those in its frame, or else new ones under what that frame holds. */
export function groupFramesFor(board: Board, id: string, count: number): string[] {
  const [frame, there] = [board.get(id), groupFramesIn(board, id)]
  if (!frame || there.length >= 2) return there.map((one) => one.id)
  const across = count <= 3 ? count : Math.ceil(Math.sqrt(count))
  const top = board.childrenOf(id).reduce((lowest, { maxY }) => Math.max(lowest, maxY), frame.y) + GAP
  const width = Math.max(frame.width, GAP + across * (GROUP.width + GAP))
  const height = Math.max(frame.height, top - frame.y + Math.ceil(count / across) * (GROUP.height + GAP))
  const grown = { minX: frame.x, minY: frame.y, maxX: frame.x + width, maxY: frame.y + height }
  const own = new Set(withContent(board, [frame]))
  const isClear = board.search(grown).every((shape) => own.has(shape) || shape.layer < frame.layer)
  // Where the frame cannot grow without covering its neighbours, the groups share the room that it has.
  const room = isClear ? { width, height } : frame
  const down = Math.ceil(count / across)
  const from = Math.min(top, frame.y + room.height * 0.6)
  const gap = Math.min(GAP, room.width / across / 8, (frame.y + room.height - from) / down / 4)
  const cell = { width: (room.width - gap) / across, height: (frame.y + room.height - from) / down }
  return board.edit(
    (edit) => {
      if (isClear) edit.update(id, { width, height })
      return edit.add(
        Array.from({ length: count }, (_, index) => ({
          type: 'frame',
          text: t('Group {number}', { number: index + 1 }),
          frame: id,
          clips: false,
          skipped: true,
          x: frame.x + gap + (index % across) * cell.width,
          y: from + Math.floor(index / across) * cell.height,
          width: cell.width - gap,
          height: cell.height - gap,
        })),
      )
    },
    { isUndoable: false },
  )
}
