import { applyMatrix, isTranslation, type Matrix } from './geometry/matrix'
import { angleTo, clamp, distance, polar } from './geometry/point'
import { firstOf, lastOf } from './geometry/polyline'
import { kindOf } from './kinds'
import { middleOf, placeLine, pointsOf } from './placement'
import { LIMITS, type Shape, type ShapePatch } from './shape'

const EPSILON = 1e-6

function tidyAngle(angle: number): number {
  const turned = Math.atan2(Math.sin(angle), Math.cos(angle))
  return Math.abs(turned) < EPSILON ? 0 : turned
}

function transformLine(shape: Shape, matrix: Matrix): ShapePatch {
  const points = pointsOf(shape).map((point) => applyMatrix(matrix, point))
  // A turned elbow would no longer be upright, so it finds its way again.
  const isTurnedElbow = shape.route === 'elbow' && Math.abs(matrix[0] * matrix[1]) > EPSILON
  return placeLine(isTurnedElbow ? [firstOf(points), lastOf(points)] : points)
}

function transformBox(shape: Shape, matrix: Matrix): ShapePatch {
  const center = applyMatrix(matrix, middleOf(shape))
  const across = applyMatrix(matrix, polar(middleOf(shape), shape.angle, 1))
  const down = applyMatrix(matrix, polar(middleOf(shape), shape.angle + Math.PI / 2, 1))
  const [stretchX, stretchY] = [distance(center, across), distance(center, down)]
  const [width, height] = [shape.width * stretchX, shape.height * stretchY]
  const box = { x: center.x - width / 2, y: center.y - height / 2, width, height }

  let angle = angleTo(center, across)
  let { flipX, flipY } = shape
  const mirrors = matrix[0] * matrix[3] - matrix[1] * matrix[2] < 0
  // A mirror is either flip with a turn to match; the one that keeps the text the same way up is meant.
  if (mirrors && Math.cos(angle) * Math.cos(shape.angle) >= 0) flipY = !flipY
  else if (mirrors) [flipX, angle] = [!flipX, angle + Math.PI]

  const patch = { ...box, angle: tidyAngle(angle), flipX, flipY }
  const isEven = Math.abs(stretchX - stretchY) < EPSILON
  if (!kindOf(shape).keepsProportions || !shape.label) return patch
  if (isEven)
    return Math.abs(stretchX - 1) < EPSILON ? patch : { ...patch, fontSize: shape.fontSize * stretchX }
  return Math.abs(stretchX - 1) < EPSILON || !kindOf(shape).isBareText ? patch : { ...patch, wraps: true }
}

/** The lengths in a shape's style, when it is scaled evenly as part of a larger drawing. */
export function scaledStyle(shape: Shape, [a, b, c, d]: Matrix): ShapePatch {
  const factor = Math.hypot(a, b)
  if (Math.abs(factor - 1) < EPSILON || Math.abs(factor - Math.hypot(c, d)) > EPSILON) return {}
  const { styles, layOut } = kindOf(shape)
  return {
    ...(layOut && { fontSize: shape.fontSize * factor }),
    ...(styles.includes('strokeWidth') && {
      strokeWidth: clamp(shape.strokeWidth * factor, 0.01, LIMITS.strokeWidth),
    }),
    ...(styles.includes('rounding') && { rounding: Math.min(shape.rounding * factor, LIMITS.coordinate) }),
  }
}

/** What changes about a shape when it is moved, turned, stretched or mirrored. */
export function transformShape(shape: Shape, matrix: Matrix): ShapePatch {
  if (isTranslation(matrix)) return { x: shape.x + matrix[4], y: shape.y + matrix[5] }
  return shape.points ? transformLine(shape, matrix) : transformBox(shape, matrix)
}
