import type { Matrix } from '../core/board/geometry/matrix'
import type { Font } from '../core/board/style'
import { fontFamily } from '../core/board/text/fonts'
import type { TextBlock } from '../core/board/text/text-block'
import type { Context } from './context'

/** Text is measured and drawn at this one size and then scaled, so that it is as wide at every zoom. */
export const EM = 100
/** Smaller text cannot be read, and is drawn as a bar for each line. */
const MIN_LEGIBLE_PIXELS = 3.5
const BAR_OPACITY = 0.45

export function setFont(context: Context, font: Font): void {
  context.font = `${EM}px ${fontFamily(font)}`
  context.textRendering = 'geometricPrecision'
}

/** Paints in the context's fill. `matrix` is the context's transform, which is left as it was. */
export function paintText(context: Context, { lines, font, fontSize }: TextBlock, matrix: Matrix): void {
  const [a, b, c, d, e, f] = matrix
  const pixels = fontSize * Math.hypot(a, b)
  if (pixels < MIN_LEGIBLE_PIXELS) {
    const opacity = context.globalAlpha
    context.globalAlpha = opacity * BAR_OPACITY
    for (const { x, baseline, width } of lines)
      context.fillRect(x, baseline - fontSize * 0.6, width, fontSize * 0.6)
    context.globalAlpha = opacity
    return
  }
  const unit = fontSize / EM
  setFont(context, font)
  context.textAlign = 'left'
  for (const { text, x, baseline, rtl } of lines) {
    const y = b * x + d * baseline + f
    if (b === 0 && (y < -pixels || y > context.canvas.height + 2 * pixels)) continue
    context.setTransform(a * unit, b * unit, c * unit, d * unit, a * x + c * baseline + e, y)
    context.direction = rtl ? 'rtl' : 'ltr'
    context.fillText(text, 0, 0)
  }
  context.setTransform(a, b, c, d, e, f)
}
