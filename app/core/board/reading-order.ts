import type { Box } from './geometry/bounds'

/** Rows from the top, each from the left. Shapes whose tops are within half a height share a row. */
export function inReadingOrder<Item extends Box>(shapes: readonly Item[]): Item[] {
  const rows: Item[][] = []
  for (const shape of shapes.toSorted((a, b) => a.y - b.y)) {
    const first = rows.at(-1)?.[0]
    if (first && shape.y - first.y < Math.min(first.height, shape.height) / 2) rows.at(-1)?.push(shape)
    else rows.push([shape])
  }
  return rows.flatMap((row) => row.sort((a, b) => a.x - b.x))
}
