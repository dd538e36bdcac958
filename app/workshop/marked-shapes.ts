import { atom, type ReadableAtom } from 'nanostores'
import type { Board } from '../core/board/board'
import type { Shape } from '../core/board/shape'

const isMarked = ({ votes, comments }: Shape): boolean => votes > 0 || comments.length > 0

/** The shapes that have votes or comments, kept without searching the board again. */
export function markedShapes(board: Board): ReadableAtom<readonly Shape[]> {
  const marked = new Map(
    board
      .all()
      .filter(isMarked)
      .map((shape) => [shape.id, shape]),
  )
  const list = atom([...marked.values()])
  board.onChange((changes) => {
    let isChanged = false
    for (const { before, after } of changes) {
      if (before && marked.delete(before.id)) isChanged = true
      if (!after || !isMarked(after)) continue
      marked.set(after.id, after)
      isChanged = true
    }
    if (isChanged) list.set([...marked.values()])
  })
  return list
}
