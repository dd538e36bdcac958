import { boundsOfBox } from '../../core/board/geometry/bounds'
import { excerptOfBoard } from '../../core/files/export/excerpt'
import { showsIn } from '../../core/files/export/sheets'
import { toCopy } from '../../editor/actions/add'
import type { Editor } from '../../editor/editor'
import type { Excerpt } from '../../core/files/export/request'
import type { Scope } from './scope'

export function excerptOf({ board, selection }: Pick<Editor, 'board' | 'selection'>, scope: Scope): Excerpt {
  const title = board.title.get()
  if (scope.kind === 'board') return excerptOfBoard(board)
  if (scope.kind !== 'frame') return { title, shapes: toCopy(board, selection.now.shapes) }
  const frame = board.get(scope.id)
  if (!frame) return { title, shapes: [] }
  const shapes = board.within(boundsOfBox(frame)).filter((shape) => showsIn(frame, shape))
  return { title: frame.text || title, shapes, frame }
}
