import { shapeAt } from '../../core/board/hit-test'
import { inReadingOrder } from '../../core/board/reading-order'
import type { Shape } from '../../core/board/shape'
import type { Editor } from '../../editor/editor'

/** The selected shape that a comment goes on. In a group that is the one pointed at, or else the first with words. */
export function commentedOn({
  board,
  selection,
  pointers,
}: Pick<Editor, 'board' | 'selection' | 'pointers'>): Shape {
  const { ids, shapes } = selection.now
  const point = pointers.position.get()
  const pointedAt = point ? shapeAt(board, point, 0, ({ id }) => ids.has(id)) : undefined
  const ordered = inReadingOrder(shapes)
  return pointedAt ?? ordered.find(({ text }) => text) ?? (ordered[0] as Shape)
}
