import { filled, stroked, type Figure, type Look } from '../drawing/figure'
import type { Trace } from '../geometry/path'
import type { Point } from '../geometry/point'
import { paintOf } from '../palette'
import type { Shape } from '../shape'
import type { MeasureText } from '../text/fonts'
import type { TextBlock, TextLine } from '../text/lines'
import { EDGE } from './frame'

const RULE = { light: '#ccd9ea', dark: '#363c49' }
const PITCH = 40
const MAX_RULES = 250

/** The side of a square. The rules start at the frame's top left corner. */
export const pitchOf = ({ width, height }: Shape): number =>
  PITCH * Math.ceil(Math.max(width, height, 1) / PITCH / MAX_RULES)

/** The axes cross at the corner of a square that is nearest to the middle. */
function originOf(shape: Shape): Point {
  const pitch = pitchOf(shape)
  const middle = (length: number): number => Math.round(length / 2 / pitch) * pitch
  return { x: middle(shape.width), y: middle(shape.height) }
}

const hasAxes = ({ paper, width, height }: Shape): boolean =>
  paper === 'axes' && Math.min(width, height) >= 2 * PITCH

/** Where an axis has its numbers: on every rule but the outermost, which leave room for an arrowhead. */
function marksAlong(length: number, pitch: number): number[] {
  return Array.from(
    { length: Math.max(0, Math.floor(length / pitch) - 1) },
    (_, index) => (index + 1) * pitch,
  )
}

function axes(shape: Shape, { theme }: Look): Figure[] {
  const { width, height } = shape
  const [{ x, y }, pitch, ink] = [originOf(shape), pitchOf(shape), paintOf('grey', 'ink', theme)]
  const [tick, head] = [pitch / 10, pitch * 0.4]
  const lines: Trace = (path) => {
    const line = (x1: number, y1: number, x2: number, y2: number): void => (
      path.moveTo(x1, y1),
      path.lineTo(x2, y2)
    )
    line(1, y, width - head, y)
    line(x, head, x, height - 1)
    for (const at of marksAlong(width, pitch)) line(at, y - tick, at, y + tick)
    for (const at of marksAlong(height, pitch)) line(x - tick, at, x + tick, at)
  }
  const heads: Trace = (path) => {
    path.moveTo(width, y)
    for (const side of [-1, 1]) path.lineTo(width - head, y + side * head * 0.4)
    path.closePath()
    path.moveTo(x, 0)
    for (const side of [-1, 1]) path.lineTo(x + side * head * 0.4, head)
    path.closePath()
  }
  return [stroked(lines, ink, 2), filled(heads, ink)]
}

export function ruling(shape: Shape, look: Look): Figure[] {
  const { paper, width, height } = shape
  const pitch = pitchOf(shape)
  if (pitch * look.scale < 3) return []
  const inset = paper === 'dotted' ? pitch : 0
  const trace: Trace = (path) => {
    for (let y = pitch; y < height; y += pitch) {
      path.moveTo(inset, y)
      path.lineTo(width - inset / 2, y)
    }
    for (let x = pitch; (paper === 'squared' || paper === 'axes') && x < width; x += pitch) {
      path.moveTo(x, 0)
      path.lineTo(x, height)
    }
  }
  if (inset) return [stroked(trace, EDGE[look.theme], 4, [0.01, pitch - 0.01])]
  return [stroked(trace, RULE[look.theme], 1.25), ...(hasAxes(shape) ? axes(shape, look) : [])]
}

/** The numbers along the axes, one to a square. */
export function numbering(shape: Shape, measure: MeasureText): TextBlock | undefined {
  if (!hasAxes(shape)) return undefined
  const { width, height } = shape
  const [origin, pitch] = [originOf(shape), pitchOf(shape)]
  const [fontSize, gap] = [pitch * 0.46, pitch * 0.18]
  /** `share` is how much of the number lies to the left of `x`. */
  function number(offset: number, x: number, share: number, baseline: number): TextLine {
    const text = String(offset / pitch)
    const width = measure(text, 'sans') * fontSize
    return {
      from: 0,
      text,
      width,
      rtl: false,
      height: fontSize,
      ascent: fontSize,
      x: x - width * share,
      baseline,
    }
  }
  const below = origin.y + gap + fontSize * 0.85
  const lines = [
    ...marksAlong(width, pitch).map((x) =>
      x === origin.x ? number(0, x - gap, 1, below) : number(x - origin.x, x, 0.5, below),
    ),
    ...marksAlong(height, pitch)
      .filter((y) => y !== origin.y)
      .map((y) => number(origin.y - y, origin.x - gap, 1, y + fontSize * 0.35)),
  ]
  return {
    x: 0,
    y: 0,
    width,
    height,
    font: 'sans',
    fontSize,
    lineHeight: 1,
    align: 'start',
    wraps: false,
    lines,
  }
}
