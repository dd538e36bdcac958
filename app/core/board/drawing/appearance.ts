import { flatten, tracePolyline, type Trace } from '../geometry/path'
import type { Polyline } from '../geometry/polyline'
import { kindOf } from '../kinds'
import { alphaOf, blended, CANVAS_COLOR, inkOn, type Backdrop, type Theme } from '../palette'
import type { Shape } from '../shape'
import type { TextInk } from '../text/lines'
import { MAX_CURVED_SPAN, type Figure, type Look } from './figure'

function flipped({ flipX, flipY, width, height }: Shape, trace: Trace): Trace {
  if (!flipX && !flipY) return trace
  const across = (x: number): number => (flipX ? width - x : x)
  const down = (y: number): number => (flipY ? height - y : y)
  return (path) =>
    trace({
      moveTo: (x, y) => path.moveTo(across(x), down(y)),
      lineTo: (x, y) => path.lineTo(across(x), down(y)),
      bezierCurveTo: (x1, y1, x2, y2, x, y) =>
        path.bezierCurveTo(across(x1), down(y1), across(x2), down(y2), across(x), down(y)),
      closePath: () => path.closePath(),
    })
}

function straightened(figure: Figure): Figure {
  return { ...figure, trace: (path) => flatten(figure.trace).forEach((line) => tracePolyline(path, line)) }
}

/** What to paint, back to front, under `matrixOf(shape)`. Its picture, label and caption go on top. */
export function figuresOf(shape: Shape, look: Look): Figure[] {
  if (shape.laid?.isHidden) return []
  const curved = kindOf(shape).figures(shape, look)
  const figures = shape.width + shape.height > MAX_CURVED_SPAN ? curved.map(straightened) : curved
  if (!shape.flipX && !shape.flipY) return figures
  return figures.map((figure) => ({ ...figure, trace: flipped(shape, figure.trace) }))
}

/** The clean outline, or a line's middle, in the shape's own coordinates. */
export const outlineOf = (shape: Shape): Trace => flipped(shape, (path) => kindOf(shape).outline(shape, path))

/** A stroke with more ink than this is too slow to unpack again on every move of the pointer. */
const MAX_UNPACKED_BYTES = 5000
const longEdges = new WeakMap<Shape, Polyline>()

export function edgeOf(shape: Shape): Polyline {
  const edge = longEdges.get(shape) ?? flatten(outlineOf(shape))[0] ?? []
  if ((shape.ink?.length ?? 0) > MAX_UNPACKED_BYTES) longEdges.set(shape, edge)
  return edge
}

export function opacityOf(shape: Pick<Shape, 'type' | 'opacity'>): number {
  return shape.opacity * (kindOf(shape).opacity ?? 1)
}

export const CAPTION_OPACITY = 0.65

/** A fainter shape counts as see-through. */
const MIN_COVER = 0.5

/** The hex colour with which a shape hides what is under it, or null if it does not. */
export function coverOf(shape: Shape, theme: Theme): string | null {
  const paint = kindOf(shape).cover?.(shape, theme)
  const share = paint ? alphaOf(paint) * shape.opacity : 0
  if (!paint || share < MIN_COVER) return null
  return share < 1 ? blended(paint, CANVAS_COLOR[theme], share) : paint
}

/** A label is read against its shape's own fill, or else against the ground that it lies on. */
export function textPaintOf(shape: Shape, theme: Theme, ground?: string): string {
  const backdrop = { theme, ground: coverOf(shape, theme) ?? ground }
  const own = kindOf(shape).textPaint?.(shape, theme) ?? inkOn(shape.textColor, backdrop)
  return own ?? inkOn(shape.stroke, backdrop) ?? inkOn('black', backdrop) ?? '#000000'
}

export function textInkOf(shape: Shape, { theme, ground }: Backdrop): TextInk {
  return { paint: textPaintOf(shape, theme, ground), theme, ground: coverOf(shape, theme) ?? ground }
}
