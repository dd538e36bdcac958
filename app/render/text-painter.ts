import type { Matrix } from '../core/board/geometry/matrix'
import { cssFont, type Face } from '../core/board/text/fonts'
import type { TextInk, TextLine } from '../core/board/text/lines'
import { drawingOf, type TextBlock } from '../core/board/text/text-block'
import type { Context } from './context'
import { paintFigure } from './figure-painter'

/** Text is measured and drawn at this one size and then scaled, so that it is as wide at every zoom. */
export const EM = 100
/** Smaller text cannot be read, and is drawn as a bar for each line. */
const MIN_LEGIBLE_PIXELS = 3.5
const BAR_OPACITY = 0.45

export function setFont(context: Context, face: Face): void {
  context.font = cssFont(face, EM)
  context.textRendering = 'geometricPrecision'
}

/** `matrix` is the context's transform, which is left as it was. */
export function paintText(context: Context, block: TextBlock, ink: TextInk, matrix: Matrix): void {
  const [a, b, c, d, e, f] = matrix
  const scale = Math.hypot(a, b)
  if (block.fontSize * scale < MIN_LEGIBLE_PIXELS) {
    const [opacity, height] = [context.globalAlpha, block.fontSize * 0.6]
    context.globalAlpha = opacity * BAR_OPACITY
    context.fillStyle = ink.paint
    for (const { x, baseline, width } of block.lines) context.fillRect(x, baseline - height, width, height)
    context.globalAlpha = opacity
    return
  }
  const isOnCanvas = ({ baseline, height }: TextLine): boolean => {
    const [y, reach] = [d * baseline + f, (height + block.fontSize) * scale]
    return b !== 0 || (y > -reach && y < context.canvas.height + reach)
  }
  const { figures, words } = drawingOf({ ...block, lines: block.lines.filter(isOnCanvas) }, ink)
  for (const figure of figures) paintFigure(context, figure, scale)
  context.textAlign = 'left'
  let last: (typeof words)[number] | undefined
  for (const next of words) {
    const { text, x, baseline, rtl, fontSize, paint } = next
    const [y, unit] = [b * x + d * baseline + f, fontSize / EM]
    if (last?.font !== next.font || last.emphasis !== next.emphasis) setFont(context, next)
    if (last?.paint !== paint) context.fillStyle = paint
    last = next
    context.setTransform(a * unit, b * unit, c * unit, d * unit, a * x + c * baseline + e, y)
    context.direction = rtl ? 'rtl' : 'ltr'
    context.fillText(text, 0, 0)
  }
  context.setTransform(a, b, c, d, e, f)
}
