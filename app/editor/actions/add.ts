import type { Board } from '../../core/board/board'
import { withContent } from '../../core/board/containers'
import { copiesOf } from '../../core/board/copies'
import type { Point } from '../../core/board/geometry/point'
import { isNote } from '../../core/board/kinds'
import { newId } from '../../core/board/new-id'
import { compareDepth, type NamedInput, type Shape, type ShapeInput } from '../../core/board/shape'
import type { Parts, Selecting } from '../parts'

/** A shape of some kind in the current style, yet to be placed. */
export function newShape({ styles, author }: Pick<Parts, 'styles' | 'author'>, type: string): NamedInput {
  const id = newId()
  const style = styles.forNew(type)
  const seed = [...id].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 2 ** 20, 1)
  return {
    ...style,
    id,
    type,
    ...('roughness' in style && { seed }),
    ...(isNote({ type }) && { author: author() }),
  }
}

/** Unlocked copies of shapes from anywhere, ready to add, with the ids to select once they are. */
export function copiesFor(
  board: Board,
  shapes: readonly ShapeInput[],
  offset: Point,
): { copies: NamedInput[]; outermost: string[] } {
  const copies = copiesOf(shapes, offset)
  for (const [index, copy] of copies.entries()) {
    // What is locked into a frame, such as a page of a PDF, stays so.
    if (!copy.frame) Object.assign(copy, { locked: false })
    // Votes and comments go along with what was cut, but a second shape must not claim them too.
    if (board.get(shapes[index]?.id ?? '')) Object.assign(copy, { votes: 0, comments: [] })
  }
  return { copies, outermost: copies.flatMap((copy) => (copy.frame ? [] : copy.id)) }
}

/** Adds copies, and selects them. */
export function addCopies(
  { board, selection }: Selecting,
  shapes: readonly ShapeInput[],
  offset: Point,
  mergeKey?: unknown,
): void {
  const { copies, outermost } = copiesFor(board, shapes, offset)
  board.edit((edit) => edit.add(copies), { mergeKey })
  selection.setIds(outermost)
}

/** What a copy of these shapes holds, back to front. */
export function toCopy(board: Board, shapes: readonly Shape[]): Shape[] {
  // Cells go as a table of their own.
  const tables = board.getMany(new Set(shapes.flatMap(({ slot, frame }) => (slot && frame) || [])))
  return [...new Set([...tables, ...withContent(board, shapes)])].sort(compareDepth)
}
