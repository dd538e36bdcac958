import { orderKeys } from '../../core/board/document/order'
import { overlaps, unionOf } from '../../core/board/geometry/bounds'
import { compareDepth, type Shape } from '../../core/board/shape'
import type { Parts } from '../parts'

export type Restack = 'front' | 'forward' | 'backward' | 'back'

/** How many of the other shapes should lie under the selection. A step passes the next shape that overlaps it. */
function depthFor(move: Restack, shapes: readonly Shape[], others: readonly Shape[]): number | null {
  const [lowest, highest, bounds] = [shapes[0], shapes.at(-1), unionOf(shapes)]
  if (!lowest || !highest || !bounds) return null
  if (move === 'front') return others.length
  if (move === 'back') return 0
  const index =
    move === 'forward'
      ? others.findIndex((other) => compareDepth(other, lowest) > 0 && overlaps(other, bounds))
      : others.findLastIndex((other) => compareDepth(other, highest) < 0 && overlaps(other, bounds))
  if (index < 0) return null
  if (move === 'backward') return others.findIndex((other) => other.order === others[index]?.order)
  return others.findLastIndex((other) => other.order === others[index]?.order) + 1
}

export function restack({ board, selection }: Pick<Parts, 'board' | 'selection'>, move: Restack): void {
  const { unlocked, ids } = selection.now
  board.pace.gradually(() =>
    board.edit((edit) => {
      // Containers lie under all else, and are stacked among those as deep as themselves.
      for (const layer of new Set(unlocked.map((shape) => shape.layer))) {
        const shapes = unlocked.filter((shape) => shape.layer === layer).sort(compareDepth)
        const others = board.all().filter((shape) => shape.layer === layer && !ids.has(shape.id))
        const depth = others.length > 0 ? depthFor(move, shapes, others) : null
        if (depth === null) continue
        const orders = orderKeys(
          others[depth - 1]?.order ?? null,
          others[depth]?.order ?? null,
          shapes.length,
        )
        shapes.forEach((shape, index) => edit.update(shape.id, { order: orders[index] }))
      }
    }),
  )
}
