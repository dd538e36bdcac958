import { figuresOf } from '../core/board/drawing/appearance'
import type { Figure, Look } from '../core/board/drawing/figure'
import { onAssetLoaded } from '../core/board/drawing/pending-assets'
import type { Shape } from '../core/board/shape'
import type { Context } from './context'

/** Thinner lines would fade away as the view zooms out. */
const MIN_LINE_PIXELS = 0.5
/** Smaller shapes are quicker to trace again than to keep. */
const MIN_KEPT_PIXELS = 40
const MAX_KEPT_SHAPES = 1000

/** A figure that has been traced, to be painted more than once. */
export type Outline = Omit<Figure, 'trace'> & { readonly path: Path2D }

/** A shape is painted once for each tile that it crosses, and again whenever a neighbour moves. */
const kept = new Map<Shape, readonly (Look & { readonly outlines: readonly Outline[] })[]>()
// What was traced before the hand-drawn look came is plain.
onAssetLoaded(() => kept.clear())

export function outlineOf({ trace, ...style }: Figure): Outline {
  const path = new Path2D()
  trace(path)
  return { ...style, path }
}

function outlinesOf(shape: Shape, look: Look): readonly Outline[] {
  const coats = kept.get(shape)?.filter(({ scale }) => scale === look.scale) ?? []
  const known = coats.find(({ theme, ground }) => theme === look.theme && ground === look.ground)
  if (known) return known.outlines
  const outlines = figuresOf(shape, look).map(outlineOf)
  if (kept.size >= MAX_KEPT_SHAPES) kept.clear()
  kept.set(shape, [...coats, { ...look, outlines }])
  return outlines
}

/** Paints `path`, or else the context's own. */
function paintPath(context: Context, style: Omit<Figure, 'trace'>, scale: number, path?: Path2D): void {
  const { fill, stroke, strokeWidth, dashes } = style
  if (fill) {
    context.fillStyle = fill
    if (path) context.fill(path)
    else context.fill()
  }
  if (!stroke || strokeWidth === 0) return
  context.strokeStyle = stroke
  context.lineWidth = Math.max(strokeWidth, MIN_LINE_PIXELS / scale)
  if (dashes.length > 0) context.setLineDash(dashes)
  if (path) context.stroke(path)
  else context.stroke()
  if (dashes.length > 0) context.setLineDash([])
}

export function paintOutline(context: Context, outline: Outline, scale: number): void {
  paintPath(context, outline, scale, outline.path)
}

export function paintFigure(context: Context, figure: Figure, scale: number): void {
  context.beginPath()
  figure.trace(context)
  paintPath(context, figure, scale)
}

/** Paints a shape's fills and lines. The context is in the shape's own coordinates. */
export function paintFigures(context: Context, shape: Shape, look: Look): void {
  const isCostly = shape.ink !== null || shape.roughness > 0 || shape.fillStyle !== 'solid'
  if (isCostly && (shape.width + shape.height) * look.scale >= MIN_KEPT_PIXELS) {
    for (const outline of outlinesOf(shape, look)) paintOutline(context, outline, look.scale)
    return
  }
  for (const figure of figuresOf(shape, look)) paintFigure(context, figure, look.scale)
}
