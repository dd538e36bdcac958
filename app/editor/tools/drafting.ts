import type { Board } from '../../core/board/board'
import { recordOf } from '../../core/board/document/record'
import type { ShapeInput } from '../../core/board/shape'
import type { Parts } from '../parts'
import type { ToolOverlay } from '../tool-overlay'

/** Shows a shape that is being made or reshaped, here and to others. */
export function draftOverlay(board: Board, input: ShapeInput): ToolOverlay {
  const draft = board.preview(input)
  if (!draft) return { busy: true }
  return {
    busy: true,
    drafts: board.tidied([draft]),
    gesture: { kind: 'shape', id: draft.id, record: recordOf(input) },
  }
}

/** After a shape is made: selects it and goes back to the select tool, unless the tool is to be kept. */
export function putToolDown(
  { tool, selection, preferences }: Pick<Parts, 'tool' | 'selection' | 'preferences'>,
  ids: readonly string[],
): void {
  if (preferences.get().keepTool) return
  tool.set('select')
  selection.setIds(ids)
}
