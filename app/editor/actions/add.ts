import type { Board } from '../../core/board/board'
import { copiesOf } from '../../core/board/copies'
import { newId } from '../../core/board/edit'
import { boundsOfBox, boundsOfPoints, type Box } from '../../core/board/geometry/bounds'
import type { Point } from '../../core/board/geometry/point'
import { middleOf } from '../../core/board/placement'
import { compareDepth, type Shape, type ShapeInput } from '../../core/board/shape'
import type { Parts } from '../parts'
import { frameAmong, framesWithin, isFrame, refill, withContent } from './frames'

export type NewShape = ShapeInput & { readonly id: string }

const boxOfInput = ({ x = 0, y = 0, width = 0, height = 0 }: ShapeInput): Box => ({ x, y, width, height })

/** A shape of some kind in the current style, yet to be placed. */
export function newShape({ styles, author }: Pick<Parts, 'styles' | 'author'>, type: string): NewShape {
  const id = newId()
  const style = styles.forNew(type)
  const seed = [...id].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 2 ** 20, 1)
  return {
    ...style,
    id,
    type,
    ...('roughness' in style && { seed }),
    ...(type === 'note' && { author: author() }),
  }
}

/** Each shape in the frame that it lands on. */
function framed<Input extends ShapeInput>(board: Board, shapes: readonly Input[]): Input[] {
  const frames = framesWithin(board, boundsOfPoints(shapes.map((shape) => middleOf(boxOfInput(shape)))))
  return shapes.map((shape) => {
    if (shape.frame || isFrame(shape) || frames.length === 0) return shape
    return { ...shape, frame: frameAmong(frames, boundsOfBox(boxOfInput(shape)))?.id ?? null }
  })
}

/** Adds shapes in front, each in the frame that it lands on. */
export function addShapes(board: Board, shapes: readonly ShapeInput[], mergeKey?: unknown): string[] {
  return board.edit((edit) => edit.add(framed(board, shapes)), mergeKey)
}

/** Adds a frame, which takes in the shapes that it surrounds. */
export function addFrame(board: Board, frame: NewShape): string[] {
  return board.edit((edit) => {
    refill(edit, board, frame.id, boxOfInput(frame))
    return edit.add([frame])
  })
}

/** Unlocked copies of shapes from anywhere, ready to add, with the ids to select once they are. */
export function copiesFor(
  board: Board,
  shapes: readonly ShapeInput[],
  offset: Point,
): { copies: NewShape[]; outermost: string[] } {
  const copies = copiesOf(shapes, offset)
  for (const [index, copy] of copies.entries()) {
    // What is locked into a frame, such as a page of a PDF, stays so.
    if (!copy.frame) Object.assign(copy, { locked: false })
    // Votes and comments go along with what was cut, but a second shape must not claim them too.
    if (board.get(shapes[index]?.id ?? '')) Object.assign(copy, { votes: 0, comments: [] })
  }
  return { copies: framed(board, copies), outermost: copies.flatMap((copy) => (copy.frame ? [] : copy.id)) }
}

/** Adds copies, and selects them. During private writing, the notes among them are private. */
export function addCopies(
  { board, selection, keepPrivate }: Pick<Parts, 'board' | 'selection' | 'keepPrivate'>,
  shapes: readonly ShapeInput[],
  offset: Point,
  mergeKey?: unknown,
): void {
  const { copies, outermost } = copiesFor(board, shapes, offset)
  const shared = keepPrivate.get()?.(copies) ?? copies
  board.edit((edit) => edit.add(shared), mergeKey)
  selection.setIds(outermost)
}

/** What a copy of these shapes holds, back to front. */
export function toCopy(board: Board, shapes: readonly Shape[]): Shape[] {
  return withContent(board, shapes).toSorted(compareDepth)
}
