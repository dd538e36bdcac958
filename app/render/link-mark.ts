import { expand, type Bounds } from '../core/board/geometry/bounds'
import { paintOf, type Theme } from '../core/board/palette'
import { extentOf } from '../core/board/placement'
import type { Shape } from '../core/board/shape'
import type { Camera } from './camera'
import type { Context } from './context'

/** The mark's width in board units, and so how far it reaches beyond its shape. */
export const LINK_MARK_SIZE = 16
const MIN_PIXELS = 6
const MAX_PIXELS = 48
const ARROW = 'M5.5 10.5l5-5M6.5 5.5h4v4'

/** All that a shape paints on screen. */
export const markedBounds = (shape: Shape): Bounds => (shape.link ? expand(shape, LINK_MARK_SIZE) : shape)

/** A small badge off the top right corner of a shape that has a link. */
export function paintLinkMark(context: Context, shape: Shape, { x, y, zoom }: Camera, theme: Theme): void {
  const pixels = Math.min(LINK_MARK_SIZE * zoom, MAX_PIXELS)
  if (pixels < MIN_PIXELS) return
  const { maxX, minY } = extentOf(shape)
  const unit = pixels / LINK_MARK_SIZE
  context.setTransform(unit, 0, 0, unit, (maxX - x) * zoom, (minY - y) * zoom - pixels)
  context.globalAlpha = 1
  context.fillStyle = paintOf('blue', 'fill', theme) ?? ''
  context.strokeStyle = paintOf('blue', 'ink', theme) ?? ''
  context.lineWidth = 1.5
  context.beginPath()
  context.roundRect(1, 1, 14, 14, 4)
  context.fill()
  context.stroke(new Path2D(ARROW))
}
