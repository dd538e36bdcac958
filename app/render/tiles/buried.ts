import { expand, heightOf, widthOf, type Bounds } from '../../core/board/geometry/bounds'
import { kindOf } from '../../core/board/kinds'
import { alphaOf } from '../../core/board/palette'
import { extentOf } from '../../core/board/placement'
import type { Shape } from '../../core/board/shape'
import { markedBounds } from '../link-mark'
import { intersection, roundedOut, scaled } from './areas'
import { BLEED_PIXELS } from './sheet'

/** Under this many notes on the very same spot, another adds nothing to their shadow. */
const MAX_PILE = 32
const CELL_PIXELS = 4
/** A smaller note hides too little to be worth the search. */
const MIN_NOTE_PIXELS = 16

function isOpaqueNote(shape: Shape): boolean {
  const { isNote, cover } = kindOf(shape)
  const isPlain = isNote && !shape.angle && !shape.laid?.isHidden && shape.opacity === 1
  return !!isPlain && alphaOf(cover?.(shape, 'light') ?? '') === 1
}

/** Leaves out the shapes that notes hide in an area of pixels. The shapes go back to front. */
export function withoutBuried(shapes: readonly Shape[], area: Bounds, scale: number): readonly Shape[] {
  if (shapes.length <= MAX_PILE) return shapes
  const grid = roundedOut(scaled(area, 1 / CELL_PIXELS))
  const covered = new Uint8Array(widthOf(grid) * heightOf(grid))
  const piles = new Map<string, number>()

  /** Goes through the rows of cells that some bounds touch, when grown by some pixels, while `visit` says yes. */
  function everyRow(bounds: Bounds, margin: number, visit: (row: Uint8Array) => unknown): boolean {
    const pixels = expand(scaled(bounds, scale), margin)
    const cells = intersection(roundedOut(scaled(pixels, 1 / CELL_PIXELS)), grid)
    for (let row = cells?.minY ?? 0; cells && row < cells.maxY; row++) {
      const start = (row - grid.minY) * widthOf(grid) - grid.minX
      if (!visit(covered.subarray(start + cells.minX, start + cells.maxX))) return false
    }
    return true
  }

  function shows(shape: Shape): boolean {
    if (shape.width * scale > MIN_NOTE_PIXELS && isOpaqueNote(shape)) {
      const spot = [shape.minX, shape.minY, shape.maxX, shape.maxY].join()
      const above = piles.get(spot) ?? 0
      piles.set(spot, above + 1)
      if (above >= MAX_PILE || isCovered(shape)) return false
      // Its shadow and its round corners hide nothing.
      const inside = intersection(
        expand(extentOf(shape), -kindOf(shape).reach(shape) / 4),
        shape.clip ?? shape,
      )
      return !inside || everyRow(inside, -CELL_PIXELS - 1, (row) => row.fill(1))
    }
    return piles.size === 0 || !isCovered(shape)
  }

  const isCovered = (shape: Shape): boolean =>
    everyRow(markedBounds(shape), BLEED_PIXELS, (row) => !row.includes(0))
  return shapes.toReversed().filter(shows).reverse()
}
