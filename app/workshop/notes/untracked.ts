import type { Board } from '../../core/board/board'
import type { Edit } from '../../core/board/edit'

/** An edit that undo leaves alone, for what the room did and not this person. */
export function editUntracked(board: Board, change: (edit: Edit) => void): void {
  board.doc.transact(() => board.edit(change))
}
