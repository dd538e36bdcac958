import { framesWithin, parentAfterMove, withContent, type Layout } from './containers'
import { boundsOfPoints, centerOf, cornersOf } from './geometry/bounds'
import { applyMatrix, isTranslation, type Matrix } from './geometry/matrix'
import { extentOfAll } from './placement'
import { isPlaced, type Binding, type Shape, type ShapePatch } from './shape'
import { scaledStyle, transformShape } from './transform'

export interface Move {
  /** Shapes that stay together: a lone shape, or a group. */
  readonly unit: readonly Shape[]
  readonly matrix: Matrix
}

/** The change to one of several shapes that go through a matrix together. */
export function movedWith(
  shape: Shape,
  matrix: Matrix,
  moving: ReadonlySet<string>,
  board: Pick<Layout, 'get'>,
): ShapePatch {
  const patch = { ...transformShape(shape, matrix), ...(moving.size > 1 && scaledStyle(shape, matrix)) }
  if (!shape.start && !shape.end) return patch
  // An arrow that is taken away by itself lets go. One that goes along with a shape holds on at both ends.
  const holdsOn = [shape.start, shape.end].some((binding) => binding && moving.has(binding.shape))
  const carry = (binding: Binding | null): Binding | null => {
    const target = binding && moving.has(binding.shape) ? board.get(binding.shape) : undefined
    if (!binding || !target) return holdsOn ? binding : null
    const { flipX = target.flipX, flipY = target.flipY } = transformShape(target, matrix)
    const { x, y } = binding.anchor
    return {
      ...binding,
      anchor: { x: flipX === target.flipX ? x : 1 - x, y: flipY === target.flipY ? y : 1 - y },
    }
  }
  return { ...patch, start: carry(shape.start), end: carry(shape.end) }
}

/** Visits the change to each shape as units move with what they carry, into the frames that they land on. */
export function forEachMoved(
  board: Layout,
  moves: readonly Move[],
  visit: (shape: Shape, patch: ShapePatch) => void,
): void {
  const landings = moves.flatMap(({ unit, matrix }) => {
    const extent = extentOfAll(unit)
    if (!extent) return []
    return {
      unit,
      matrix,
      carried: withContent(board, unit),
      landed: boundsOfPoints(cornersOf(extent).map((corner) => applyMatrix(matrix, corner))),
    }
  })
  const moving = new Set(landings.flatMap(({ carried }) => carried.map((shape) => shape.id)))
  const frames = framesWithin(board, boundsOfPoints(landings.map(({ landed }) => centerOf(landed)))).filter(
    ({ id }) => !moving.has(id),
  )
  const isCarried = ({ frame }: Shape): boolean => frame !== null && moving.has(frame)
  for (const { unit, matrix, carried, landed } of landings) {
    // Content goes where its container goes, even when it was selected too.
    const leading = unit.filter((shape) => !isCarried(shape))
    for (const shape of leading.length === unit.length ? carried : withContent(board, leading)) {
      // Its place follows from its container's, and a write could undo a colleague's move of it.
      if (isPlaced(shape) && isCarried(shape) && isTranslation(matrix)) continue
      const patch = movedWith(shape, matrix, moving, board)
      const frame = isCarried(shape) ? shape.frame : parentAfterMove(board, shape, landed, frames, moving)
      visit(shape, frame === shape.frame ? patch : { ...patch, frame })
    }
  }
}
