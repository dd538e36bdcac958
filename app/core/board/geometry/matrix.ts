import type { Point } from './point'

/** An affine transform, in the order that Canvas2D, CSS and SVG take it. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number]

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0]

export const translation = ({ x, y }: Point): Matrix => [1, 0, 0, 1, x, y]

export function applyMatrix([a, b, c, d, e, f]: Matrix, { x, y }: Point): Point {
  return { x: a * x + c * y + e, y: b * x + d * y + f }
}

export function isTranslation([a, b, c, d]: Matrix): boolean {
  return a === 1 && b === 0 && c === 0 && d === 1
}

function about(pivot: Point, a: number, b: number, c: number, d: number): Matrix {
  return [a, b, c, d, pivot.x - a * pivot.x - c * pivot.y, pivot.y - b * pivot.x - d * pivot.y]
}

export function rotation(angle: number, pivot: Point): Matrix {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  return about(pivot, cos, sin, -sin, cos)
}

/** Stretches along axes that are turned by `angle`. A negative factor mirrors. */
export function scaling(factor: Point, pivot: Point, angle = 0): Matrix {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  const shear = (factor.x - factor.y) * cos * sin
  return about(
    pivot,
    factor.x * cos * cos + factor.y * sin * sin,
    shear,
    shear,
    factor.x * sin * sin + factor.y * cos * cos,
  )
}
