import type { Board } from '../../core/board/board'
import { newId } from '../../core/board/new-id'
import { LIMITS, type Comment, type Shape } from '../../core/board/shape'

export const hasOpenThread = ({ comments }: Shape): boolean => comments.some(({ resolved }) => !resolved)

function revise(board: Board, id: string, change: (comments: readonly Comment[]) => Comment[]): void {
  const shape = board.get(id)
  if (shape) board.edit((edit) => edit.update(id, { comments: change(shape.comments) }))
}

/** A comment on a resolved thread opens it again. */
export function addComment(board: Board, id: string, author: string, text: string): void {
  revise(board, id, (comments) => [
    ...comments,
    {
      id: newId(),
      author,
      text: text.trim().slice(0, LIMITS.commentLength),
      number: Math.min((comments.at(-1)?.number ?? 0) + 1, Number.MAX_SAFE_INTEGER),
      resolved: false,
    },
  ])
}

export function removeComment(board: Board, id: string, comment: string): void {
  revise(board, id, (comments) => comments.filter((other) => other.id !== comment))
}

export function setResolved(board: Board, id: string, resolved: boolean): void {
  revise(board, id, (comments) => comments.map((comment) => ({ ...comment, resolved })))
}
