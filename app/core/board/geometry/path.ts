import { add, distance, lerp, scale, subtract, towards, type Point } from './point'
import { firstOf, lastOf, segmentsOf, type Polyline } from './polyline'

/** What geometry is traced into. A canvas context and a `Path2D` are both one. */
export interface PathSink {
  moveTo(x: number, y: number): void
  lineTo(x: number, y: number): void
  bezierCurveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void
  closePath(): void
}

export type Trace = (path: PathSink) => void

/** How far along its tangents a cubic's handles sit to make a quarter circle. */
const QUARTER_CIRCLE = 0.5523
const CURVE_STEPS = 16

function curveTo(path: PathSink, first: Point, second: Point, to: Point): void {
  path.bezierCurveTo(first.x, first.y, second.x, second.y, to.x, to.y)
}

function bend(path: PathSink, from: Point, corner: Point, to: Point, pull: number): void {
  curveTo(path, lerp(from, corner, pull), lerp(to, corner, pull), to)
}

export function tracePolyline(path: PathSink, points: Polyline): void {
  points.forEach(({ x, y }, index) => (index === 0 ? path.moveTo(x, y) : path.lineTo(x, y)))
}

/** Straight segments whose corners are rounded by up to `radius`. */
export function traceCorners(path: PathSink, points: Polyline, radius: number, closed: boolean): void {
  points.forEach((corner, index) => {
    const before = points[index - 1] ?? (closed ? lastOf(points) : corner)
    const after = points[index + 1] ?? (closed ? firstOf(points) : corner)
    const reach = radius && Math.min(radius, distance(corner, before) / 2, distance(corner, after) / 2)
    const entry = reach ? towards(corner, before, reach) : corner
    if (index === 0) path.moveTo(entry.x, entry.y)
    else path.lineTo(entry.x, entry.y)
    if (reach) bend(path, entry, corner, towards(corner, after, reach), QUARTER_CIRCLE)
  })
  if (closed) path.closePath()
}

export function traceEllipse(path: PathSink, center: Point, radiusX: number, radiusY: number): void {
  const at = (x: number, y: number): Point => ({ x: center.x + x * radiusX, y: center.y + y * radiusY })
  path.moveTo(center.x, center.y - radiusY)
  bend(path, at(0, -1), at(1, -1), at(1, 0), QUARTER_CIRCLE)
  bend(path, at(1, 0), at(1, 1), at(0, 1), QUARTER_CIRCLE)
  bend(path, at(0, 1), at(-1, 1), at(-1, 0), QUARTER_CIRCLE)
  bend(path, at(-1, 0), at(-1, -1), at(0, -1), QUARTER_CIRCLE)
  path.closePath()
}

/** A Catmull-Rom spline: smooth, and through every point. */
export function traceSpline(path: PathSink, points: Polyline): void {
  path.moveTo(firstOf(points).x, firstOf(points).y)
  segmentsOf(points).forEach(([from, to], index) => {
    const leaving = scale(subtract(to, points[index - 1] ?? from), 1 / 6)
    const arriving = scale(subtract(points[index + 2] ?? to, from), 1 / 6)
    curveTo(path, add(from, leaving), subtract(to, arriving), to)
  })
}

/** A curve from end to end that rounds off each point between, and so never overshoots. */
export function traceSmoothed(path: PathSink, points: Polyline): void {
  let from = firstOf(points)
  path.moveTo(from.x, from.y)
  points.forEach((corner, index) => {
    const next = points[index + 1]
    if (index === 0 || !next) return
    const to = lerp(corner, next, 0.5)
    bend(path, from, corner, to, 2 / 3)
    from = to
  })
  path.lineTo(lastOf(points).x, lastOf(points).y)
}

/** The path as straight segments, a polyline for each of its parts. */
export function flatten(trace: Trace): Polyline[] {
  const lines: Point[][] = []
  let line: Point[] = []
  trace({
    moveTo: (x, y) => lines.push((line = [{ x, y }])),
    lineTo: (x, y) => line.push({ x, y }),
    closePath: () => line.push(firstOf(line)),
    bezierCurveTo(x1, y1, x2, y2, x, y) {
      const from = lastOf(line)
      for (let step = 1; step <= CURVE_STEPS; step++) {
        const [done, left] = [step / CURVE_STEPS, 1 - step / CURVE_STEPS]
        const [a, b, c, d] = [left ** 3, 3 * left * left * done, 3 * left * done * done, done ** 3]
        line.push({ x: a * from.x + b * x1 + c * x2 + d * x, y: a * from.y + b * y1 + c * y2 + d * y })
      }
    },
  })
  return lines
}

/** The path as SVG path data. */
export function pathData(trace: Trace): string {
  let data = ''
  const command =
    (letter: string) =>
    (...values: number[]) => {
      data += letter + values.map((value) => Math.round(value * 1000) / 1000).join(' ')
    }
  trace({ moveTo: command('M'), lineTo: command('L'), bezierCurveTo: command('C'), closePath: command('Z') })
  return data
}
