import { CAPTION_OPACITY, figuresOf, textInkOf } from '../../board/drawing/appearance'
import type { Figure } from '../../board/drawing/figure'
import type { Box } from '../../board/geometry/bounds'
import type { Backdrop } from '../../board/palette'
import type { Shape } from '../../board/shape'
import type { Alignment } from '../../board/style'
import type { Words } from '../../board/text/lines'
import { drawingOf, type TextBlock } from '../../board/text/text-block'

/** What a vector format draws for a shape, in the shape's own coordinates. */
export type Mark =
  | { readonly kind: 'figure'; readonly figure: Figure }
  /** `whole` is where all of the picture lies; a negative size mirrors it. The shape's box cuts it. */
  | { readonly kind: 'picture'; readonly hash: string; readonly whole: Box }
  /** `align` is the side of the words that stays put if a reader has to use another font. */
  | {
      readonly kind: 'text'
      readonly words: readonly Words[]
      readonly align: Alignment
      readonly opacity: number
    }

function wholePicture({ width, height, crop, flipX, flipY }: Shape): Box {
  const part = crop ?? { x: 0, y: 0, width: 1, height: 1 }
  const across = ((flipX ? -1 : 1) * width) / part.width
  const down = ((flipY ? -1 : 1) * height) / part.height
  return {
    x: (flipX ? width : 0) - part.x * across,
    y: (flipY ? height : 0) - part.y * down,
    width: across,
    height: down,
  }
}

export function marksOf(shape: Shape, { theme, ground }: Backdrop): Mark[] {
  const { image, label, caption } = shape
  const figures = figuresOf(shape, { theme, ground, scale: Infinity }).filter(
    ({ fill, stroke }) => fill || stroke,
  )
  const marks = figures.map((figure): Mark => ({ kind: 'figure', figure }))
  if (image) marks.push({ kind: 'picture', hash: image.blob, whole: wholePicture(shape) })
  function write(block: TextBlock, opacity: number): void {
    const { figures, words } = drawingOf(block, textInkOf(shape, { theme, ground }))
    for (const figure of figures) marks.push({ kind: 'figure', figure })
    const align = block.lines[0]?.format ? 'start' : block.align
    marks.push({ kind: 'text', words: words.filter(({ text }) => text.trim()), align, opacity })
  }
  if (label) write(label, 1)
  if (caption) write(caption, CAPTION_OPACITY)
  return marks
}

/** Parts a hex colour, since PDF and older SVG readers take its alpha separately. */
export function splitAlpha(hex: string): { rgb: string; alpha: number } {
  return { rgb: hex.slice(0, 7), alpha: hex.length > 7 ? parseInt(hex.slice(7), 16) / 255 : 1 }
}

/** Numbers as both formats write them: short, and never with an exponent. */
export const numbers = (...values: readonly number[]): string =>
  values.map((value) => Math.round(value * 1e5) / 1e5).join(' ')
