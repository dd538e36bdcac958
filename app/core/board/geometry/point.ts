export interface Point {
  readonly x: number
  readonly y: number
}

export const ORIGIN: Point = { x: 0, y: 0 }

export const add = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y })
export const subtract = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y })
export const scale = (a: Point, factor: number): Point => ({ x: a.x * factor, y: a.y * factor })
export const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y
export const cross = (a: Point, b: Point): number => a.x * b.y - a.y * b.x
export const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2)
export const angleTo = (from: Point, to: Point): number => Math.atan2(to.y - from.y, to.x - from.x)
export const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value))

export function lerp(a: Point, b: Point, share: number): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share }
}

export function polar(from: Point, angle: number, length: number): Point {
  return { x: from.x + Math.cos(angle) * length, y: from.y + Math.sin(angle) * length }
}

/** The point `length` along the way from one point to another, stopping there at the latest. */
export function towards(from: Point, to: Point, length: number): Point {
  return lerp(from, to, Math.min(1, length / (distance(from, to) || 1)))
}

export function rotate(point: Point, angle: number, pivot: Point = ORIGIN): Point {
  if (angle === 0) return point
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  const { x, y } = subtract(point, pivot)
  return { x: pivot.x + x * cos - y * sin, y: pivot.y + x * sin + y * cos }
}
