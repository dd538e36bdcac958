import type { Board } from '../core/board/board'
import { isTranslation, type Matrix } from '../core/board/geometry/matrix'
import { toBoard } from '../core/board/placement'
import type { Shape } from '../core/board/shape'
import { transformShape } from '../core/board/transform'

/** A copy of a shape under a matrix, free of its frame and of the shapes that it was bound to. */
export function movedCopy(board: Pick<Board, 'preview'>, shape: Shape, matrix: Matrix): Shape | null {
  if (!isTranslation(matrix))
    return board.preview({ ...shape, ...transformShape(shape, matrix) }, () => undefined)
  const [, , , , across, down] = matrix
  const [minX, maxX] = [shape.minX + across, shape.maxX + across]
  const [minY, maxY] = [shape.minY + down, shape.maxY + down]
  return { ...shape, x: shape.x + across, y: shape.y + down, minX, minY, maxX, maxY, clip: null }
}

export const faded = (shape: Shape, share: number): Shape => ({ ...shape, opacity: shape.opacity * share })

/** An image with its crop undone, placed so that the part that shows stays where it is. */
export function uncropped(board: Pick<Board, 'preview'>, image: Shape): Shape | null {
  const { crop, flipX, flipY } = image
  if (!crop) return null
  const [width, height] = [image.width / crop.width, image.height / crop.height]
  const left = flipX ? 1 - crop.x - crop.width : crop.x
  const top = flipY ? 1 - crop.y - crop.height : crop.y
  const middle = toBoard(image, { x: (0.5 - left) * width, y: (0.5 - top) * height })
  const box = { x: middle.x - width / 2, y: middle.y - height / 2, width, height }
  return board.preview({ ...image, ...box, crop: null, frame: null, link: null })
}
