import type { Board } from '../../core/board/board'
import type { Point } from '../../core/board/geometry/point'
import { kindOf } from '../../core/board/kinds'
import { newId } from '../../core/board/new-id'
import { LIMITS, type Comment, type Shape } from '../../core/board/shape'

export const hasOpenThread = ({ comments }: Shape): boolean => comments.some(({ resolved }) => !resolved)

/** The part of a comment's id that stays when it is edited, and that a link names. */
export const lastingId = (id: string): string => id.replace(/\..*/s, '')

const fitted = (text: string): string => text.trim().slice(0, LIMITS.commentLength)

function revise(board: Board, id: string, change: (comments: readonly Comment[]) => Comment[]): void {
  const shape = board.get(id)
  if (!shape) return
  const comments = change(shape.comments)
  const isSpent = comments.length === 0 && kindOf(shape).isPin
  board.edit((edit) => (isSpent ? edit.remove([id]) : edit.update(id, { comments })))
}

function commentAfter(earlier: readonly Comment[], author: string, text: string): Comment {
  const number = Math.min((earlier.at(-1)?.number ?? 0) + 1, Number.MAX_SAFE_INTEGER)
  return { id: newId(), author, text: fitted(text), number, resolved: false, at: Date.now() }
}

/** A comment on a resolved thread opens it again. */
export function addComment(board: Board, id: string, author: string, text: string): void {
  revise(board, id, (comments) => [...comments, commentAfter(comments, author, text)])
}

/** Starts a thread on empty canvas, and gives the id of its pin. */
export function addPin(board: Board, { x, y }: Point, author: string, text: string): string {
  const id = newId()
  board.edit((edit) => edit.add([{ id, type: 'pin', x, y, comments: [commentAfter([], author, text)] }]))
  return id
}

/** The new words get an entry of their own. In the old one, they could lose to someone's resolving it meanwhile. */
export function editComment(board: Board, id: string, comment: Comment, text: string): void {
  if (fitted(text) === comment.text) return
  const fresh = `${lastingId(comment.id).slice(0, LIMITS.idLength / 2)}.${newId()}`
  revise(board, id, (comments) => [
    ...comments.filter((other) => other.id !== comment.id),
    { ...comment, id: fresh, text: fitted(text), edited: true },
  ])
}

export function removeComment(board: Board, id: string, comment: string): void {
  revise(board, id, (comments) => comments.filter((other) => other.id !== comment))
}

export function setResolved(board: Board, id: string, resolved: boolean): void {
  revise(board, id, (comments) => comments.map((comment) => ({ ...comment, resolved })))
}
