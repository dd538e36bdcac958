import { getStrokePoints } from 'perfect-freehand'
import { clamp, lerp, type Point } from '../../board/geometry/point'
import type { InkSample } from '../../board/ink'
import { inkFigure, THINNING } from '../../board/kinds/stroke'
import type { ShapeData } from '../../board/shape'

/** Excalidraw's pen size, for each unit of its `strokeWidth`. */
const SIZE = 4.25
const THEIR_THINNING = 0.6
/** How quickly simulated pressure follows the pen's speed. */
const RESPONSE = 0.275

/** Their ink's diameter at half pressure, for each unit of `strokeWidth`. */
export const DIAMETER = SIZE * Math.SQRT2
export const CONSTANT_DIAMETER = 2.8

// Their width follows pressure along a sine, and ours along a line.
function ourPressure(theirs: number): number {
  const width = Math.SQRT2 * Math.sin((Math.PI / 2) * (0.5 + THEIR_THINNING * (theirs - 0.5)))
  return 0.5 + (width - 1) / (2 * THINNING)
}

export function theirPressure(ours: number): number {
  const width = 1 + THINNING * (2 * ours - 1)
  const eased = Math.asin(Math.min(1, width / Math.SQRT2)) / (Math.PI / 2)
  return clamp(0.5 + (eased - 0.5) / THEIR_THINNING, 0, 1)
}

/** Excalidraw draws only this share of the way to each point that it stores. */
const FOLLOWED_SHARE = 0.575

/** Points that overshoot by just what Excalidraw's smoothing takes off. The last comes again, as it is. */
export function storedPoints(drawn: readonly Point[]): Point[] {
  const ahead = drawn.map((point, index) => lerp(drawn[index - 1] ?? point, point, 1 / FOLLOWED_SHARE))
  return [...ahead, ...drawn.slice(-1)]
}

interface Pen {
  readonly strokeWidth: number
  readonly streamline: number
  readonly simulatePressure: boolean
}

/** Excalidraw stores raw input, and smooths it and makes up pressure as it draws. This gives what it draws. */
export function drawnSamples(input: readonly (Point & { pressure: number })[], pen: Pen): InkSample[] {
  const size = pen.strokeWidth * SIZE
  const points = getStrokePoints(
    input.map(({ x, y, pressure }) => [x, y, pressure]),
    { size, streamline: clamp(pen.streamline, 0, 1), last: true },
  )
  const follow = (pressure: number, step: number): number => {
    const speed = Math.min(1, step / size)
    return pressure + (1 - speed - pressure) * speed * RESPONSE
  }
  // A stroke starts at about the pressure of its first few points, so that it has no blot there.
  let simulated = points
    .slice(0, 10)
    .reduce((mean, { distance }) => (mean + follow(mean, distance)) / 2, 0.25)
  return points.map(({ point: [x = 0, y = 0], pressure, distance }) => {
    simulated = follow(simulated, distance)
    return { x, y, pressure: ourPressure(pen.simulatePressure ? simulated : pressure) }
  })
}

/** The colour that a stroke is painted in, which for a highlight is not always its palette's. */
export function inkColorOf({ type, stroke }: Pick<ShapeData, 'type' | 'stroke'>): string {
  const dot = [{ x: 0, y: 0, pressure: 0.5 }]
  const style = { type, stroke, strokeWidth: 1, fixedWidth: true }
  return inkFigure(dot, style, { theme: 'light', scale: 1 }).fill ?? 'transparent'
}
