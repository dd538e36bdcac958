import type { Board } from '../../board/board'
import type { Edit } from '../../board/edit'
import {
  around,
  boundsOfBox,
  containsPoint,
  encloses,
  type Bounds,
  type Box,
} from '../../board/geometry/bounds'
import type { Point } from '../../board/geometry/point'
import { extentOf, middleOf } from '../../board/placement'
import { compareDepth, type Shape } from '../../board/shape'

export const isFrame = (shape: { readonly type: string }): boolean => shape.type === 'frame'

/** Front to back. */
export function framesWithin(board: Board, bounds: Bounds): Shape[] {
  return board.search(bounds).filter(isFrame).sort(compareDepth).reverse()
}

export function frameAmong(frames: readonly Shape[], point: Point): Shape | undefined {
  return frames.find((frame) => containsPoint(boundsOfBox(frame), point))
}

export function frameAt(board: Board, point: Point): Shape | undefined {
  return frameAmong(framesWithin(board, around(point, 0)), point)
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
