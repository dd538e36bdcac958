import type { Board } from '../../core/board/board'
import type { Edit } from '../../core/board/edit'
import {
  boundsOfBox,
  centerOf,
  containsPoint,
  encloses,
  heightOf,
  overlaps,
  widthOf,
  type Bounds,
  type Box,
} from '../../core/board/geometry/bounds'
import { extentOf, middleOf } from '../../core/board/placement'
import { inReadingOrder } from '../../core/board/reading-order'
import { compareDepth, type Shape } from '../../core/board/shape'

export const isFrame = (shape: { readonly type: string }): boolean => shape.type === 'frame'

export function framesInOrder(board: Pick<Board, 'all'>): Shape[] {
  const shapes = board.all()
  // Frames lie under everything else.
  const end = shapes.findIndex((shape) => !isFrame(shape))
  return inReadingOrder(end < 0 ? shapes : shapes.slice(0, end))
}

/** Front to back. */
export function framesWithin(board: Board, bounds: Bounds): Shape[] {
  return board
    .frames()
    .filter((frame) => overlaps(frame, bounds))
    .sort(compareDepth)
    .reverse()
}

/** The frame that something lands in. None takes in what is too large for it: a ring around it would be clipped away. */
export function frameAmong(
  frames: readonly Shape[],
  extent: Bounds,
  current?: string | null,
): Shape | undefined {
  return frames.find(
    (frame) =>
      containsPoint(boundsOfBox(frame), centerOf(extent)) &&
      (frame.id === current || (widthOf(extent) <= frame.width && heightOf(extent) <= frame.height)),
  )
}

/** The shapes, and all that the frames among them carry. */
export function withContent(board: Board, shapes: readonly Shape[]): readonly Shape[] {
  const frames = shapes.filter(isFrame)
  if (frames.length === 0) return shapes
  return [...new Set([...shapes, ...frames.flatMap((frame) => board.childrenOf(frame.id))])]
}

/** After a frame is drawn or resized: it takes in the loose shapes that it surrounds, and lets go of those it has left. */
export function refill(edit: Edit, board: Board, id: string, box: Box): void {
  const bounds = boundsOfBox(box)
  for (const child of board.childrenOf(id)) {
    if (!containsPoint(bounds, middleOf(child))) edit.update(child.id, { frame: null })
  }
  for (const shape of board.search(bounds)) {
    const isLoose = shape.frame === null && !shape.locked && !isFrame(shape)
    if (isLoose && encloses(bounds, extentOf(shape))) edit.update(shape.id, { frame: id })
  }
}
