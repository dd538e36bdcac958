import { heightOf, overlaps, union, widthOf, type Bounds } from '../../board/geometry/bounds'

/** More separate areas than this in one tile are repainted as one. */
const MAX_AREAS = 96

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

/** Adds an area to a list, merging it with those that one rectangle covers at no extra cost. */
export function withArea(areas: readonly Bounds[], added: Bounds): Bounds[] {
  if (areas.length >= MAX_AREAS) return [areas.reduce(union, added)]
  let merged = added
  const apart = areas.filter((area) => {
    if (!overlaps(area, merged) || sizeOf(union(area, merged)) > sizeOf(area) + sizeOf(merged)) return true
    merged = union(area, merged)
    return false
  })
  return [merged, ...apart]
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
