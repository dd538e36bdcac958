import { heightOf, union, widthOf, type Bounds } from '../../core/board/geometry/bounds'

/** Areas are merged when they are many or little lies between them. */
const [MAX_AREAS, MAX_WASTED_PIXELS] = [8, 4096]

export function intersection(a: Bounds, b: Bounds): Bounds | null {
  const [minX, minY] = [Math.max(a.minX, b.minX), Math.max(a.minY, b.minY)]
  const [maxX, maxY] = [Math.min(a.maxX, b.maxX), Math.min(a.maxY, b.maxY)]
  return minX < maxX && minY < maxY ? { minX, minY, maxX, maxY } : null
}

export function scaled({ minX, minY, maxX, maxY }: Bounds, factor: number): Bounds {
  return { minX: minX * factor, minY: minY * factor, maxX: maxX * factor, maxY: maxY * factor }
}

export function roundedOut({ minX, minY, maxX, maxY }: Bounds): Bounds {
  return { minX: Math.floor(minX), minY: Math.floor(minY), maxX: Math.ceil(maxX), maxY: Math.ceil(maxY) }
}

const sizeOf = (area: Bounds): number => widthOf(area) * heightOf(area)

/** Adds an area to a list, or merges it with the one that takes in the fewest other pixels. */
export function withArea(areas: readonly Bounds[], added: Bounds): Bounds[] {
  const wasteWith = (area: Bounds): number => sizeOf(union(area, added)) - sizeOf(area) - sizeOf(added)
  const [nearest, ...others] = areas.toSorted((a, b) => wasteWith(a) - wasteWith(b))
  const merges = nearest && (areas.length >= MAX_AREAS || wasteWith(nearest) <= MAX_WASTED_PIXELS)
  return merges ? withArea(others, union(nearest, added)) : [...areas, added]
}

/** Cuts an area of whole pixels into about `count` cells of whole pixels. */
export function cellsOf({ minX, minY, maxX, maxY }: Bounds, count: number): Bounds[] {
  const side = Math.ceil(Math.sqrt(((maxX - minX) * (maxY - minY)) / count))
  const cuts = (from: number, to: number): [number, number][] => {
    const parts = Math.ceil((to - from) / side)
    const at = (index: number): number => from + Math.round(((to - from) * index) / parts)
    return Array.from({ length: parts }, (_, index) => [at(index), at(index + 1)])
  }
  return cuts(minY, maxY).flatMap(([top, bottom]) =>
    cuts(minX, maxX).map(([left, right]) => ({ minX: left, minY: top, maxX: right, maxY: bottom })),
  )
}
