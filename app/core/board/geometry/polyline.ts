import type { Bounds } from './bounds'
import { clamp, cross, distance, dot, lerp, ORIGIN, subtract, type Point } from './point'

/** Points joined by straight segments. A closed one repeats its first point. */
export type Polyline = readonly Point[]

export const firstOf = (line: Polyline): Point => line[0] ?? ORIGIN
export const lastOf = (line: Polyline): Point => line.at(-1) ?? ORIGIN

export function segmentsOf<T extends Point>(line: readonly T[]): [T, T][] {
  return line.slice(1).map((to, index) => [line[index] ?? to, to])
}

/** Whether the box around a segment touches some bounds. */
export const passesNear = (from: Point, to: Point, bounds: Bounds): boolean =>
  Math.min(from.x, to.x) <= bounds.maxX &&
  Math.max(from.x, to.x) >= bounds.minX &&
  Math.min(from.y, to.y) <= bounds.maxY &&
  Math.max(from.y, to.y) >= bounds.minY

/** The stretches of a line that pass near some bounds. It makes nothing for the rest, so a long line is quick. */
export function partsNear<T extends Point>(line: readonly T[], bounds: Bounds): T[][] {
  const parts: T[][] = []
  line.forEach((to, index) => {
    const from = (index > 0 && line[index - 1]) || to
    if (!passesNear(from, to, bounds)) return
    if (parts.at(-1)?.at(-1) !== from) parts.push([from])
    if (to !== from) parts.at(-1)?.push(to)
  })
  return parts
}

export function lengthOf(line: Polyline): number {
  return segmentsOf(line).reduce((total, [from, to]) => total + distance(from, to), 0)
}

export function pointAlong(line: Polyline, length: number): Point {
  let remaining = length
  for (const [from, to] of segmentsOf(line)) {
    const step = distance(from, to)
    if (step > 0 && remaining <= step) return lerp(from, to, remaining / step)
    remaining -= step
  }
  return lastOf(line)
}

function nearestOnSegment(point: Point, from: Point, to: Point): Point {
  const along = subtract(to, from)
  return lerp(from, to, clamp(dot(subtract(point, from), along) / (dot(along, along) || 1), 0, 1))
}

export function nearestOn(line: Polyline, point: Point): Point {
  let nearest = firstOf(line)
  for (const [from, to] of segmentsOf(line)) {
    const candidate = nearestOnSegment(point, from, to)
    if (distance(candidate, point) < distance(nearest, point)) nearest = candidate
  }
  return nearest
}

export const distanceTo = (line: Polyline, point: Point): number => distance(nearestOn(line, point), point)

/** Where a segment crosses a line, as shares of the segment's length, nearest first. */
export function crossings(from: Point, to: Point, line: Polyline): number[] {
  const along = subtract(to, from)
  const shares: number[] = []
  for (const [start, end] of segmentsOf(line)) {
    const edge = subtract(end, start)
    const gap = subtract(start, from)
    const share = cross(gap, edge) / cross(along, edge)
    const edgeShare = cross(gap, along) / cross(along, edge)
    // The slack keeps a line through a corner from slipping between its two edges.
    if (share >= 0 && share <= 1 && edgeShare >= -1e-9 && edgeShare <= 1 + 1e-9) shares.push(share)
  }
  return shares.sort((a, b) => a - b)
}

/** Whether a polygon, closed or not, has the point inside it. */
export function surrounds(polygon: Polyline, { x, y }: Point): boolean {
  let inside = false
  let from = lastOf(polygon)
  for (const to of polygon) {
    if (from.y > y !== to.y > y && x < from.x + ((y - from.y) / (to.y - from.y)) * (to.x - from.x))
      inside = !inside
    from = to
  }
  return inside
}

/** The parts of a line that lie outside a closed polygon. */
export function partsOutside(line: Polyline, polygon: Polyline): Polyline[] {
  const parts: Point[][] = []
  let part: Point[] | null = null
  for (const [from, to] of segmentsOf(line)) {
    const cuts = [0, ...crossings(from, to, polygon), 1].map((share) => lerp(from, to, share))
    for (const [start, end] of segmentsOf(cuts)) {
      if (surrounds(polygon, lerp(start, end, 0.5))) part = null
      else if (part) part.push(end)
      else parts.push((part = [start, end]))
    }
  }
  return parts
}
