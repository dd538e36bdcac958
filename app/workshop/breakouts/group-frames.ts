import { unionOf } from '../../core/board/geometry/bounds'
import { t } from '../../core/language/translate'
import { newFrame } from '../../editor/actions/add'
import type { Editor } from '../../editor/editor'
import { GAP, PITCH } from '../notes/cells'

const SIDE = 3 * PITCH + GAP
const SPACING = 120

export const groupName = (index: number): string => t('Group {number}', { number: index + 1 })

/** Adds an empty frame for each group, beside all that is on the board, and shows them. Gives their ids. */
export function addGroupFrames(editor: Editor, count: number): string[] {
  const { board, view } = editor
  const taken = board.bounds()
  const corner = taken ? { x: taken.maxX + 2 * SPACING, y: taken.minY } : view.center()
  const columns = count <= 3 ? count : Math.ceil(Math.sqrt(count))
  const frames = Array.from({ length: count }, (_, index) => ({
    ...newFrame(editor),
    text: groupName(index),
    fontSize: 32,
    x: Math.round(corner.x) + (index % columns) * (SIDE + SPACING),
    y: Math.round(corner.y) + Math.floor(index / columns) * (SIDE + SPACING),
    width: SIDE,
    height: SIDE,
  }))
  const ids = board.edit((edit) => edit.add(frames))
  view.glideTo(view.fitting(unionOf(board.getMany(ids))))
  return ids
}
