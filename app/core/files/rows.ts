import type { Point } from '../board/geometry/point'

interface Sized {
  readonly width: number
  readonly height: number
}

/** Gives each item a top left corner, in reading order, in a block that is a little wider than it is tall. */
export function inRows<Item extends Sized>(items: readonly Item[], gap: number): { item: Item; at: Point }[] {
  const area = items.reduce((sum, { width, height }) => sum + (width + gap) * (height + gap), 0)
  const rowWidth = Math.sqrt(area * 1.5)
  let [x, y, rowHeight] = [0, 0, 0]
  return items.map((item) => {
    if (x >= rowWidth) [x, y, rowHeight] = [0, y + rowHeight + gap, 0]
    const at = { x, y }
    x += item.width + gap
    rowHeight = Math.max(rowHeight, item.height)
    return { item, at }
  })
}
