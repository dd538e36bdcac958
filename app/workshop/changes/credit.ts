import type { Board } from '../../core/board/board'
import { isBy, type Me } from '../../core/changes/people'
import { firstWrite } from '../../core/yjs/writes'

/** Puts a person's name on the notes and comments that they made under an earlier one. Another may have had it too. */
export function creditAnew(board: Board, earlier: string, me: Me): void {
  const { doc, traces } = board
  const isMine = (map: string, key: string): boolean => {
    const item = firstWrite(doc.getMap(map), key)
    const stamp = item && traces.stamps.of(item)
    return !!stamp && isBy(stamp, me)
  }
  if (board.restriction.get()) return
  board.edit(
    (edit) => {
      for (const { id, author, comments } of board.all()) {
        if (author === earlier && isMine('shapes', id)) edit.update(id, { author: me.name })
        if (!comments.some((comment) => comment.author === earlier)) continue
        const credited = comments.map((comment) =>
          comment.author === earlier && isMine('comments', `${comment.id} ${id}`)
            ? { ...comment, author: me.name }
            : comment,
        )
        edit.update(id, { comments: credited })
      }
    },
    { isUndoable: false },
  )
}
