import { clamp } from '../../core/board/geometry/point'
import { matrixOf } from '../../core/board/placement'
import type { Shape } from '../../core/board/shape'
import { fontFamily } from '../../core/board/text/fonts'
import type { TextBlock } from '../../core/board/text/text-block'
import type { Camera } from '../../render/camera'

/** Browsers round a baseline to whole pixels, so a field is set at its size on screen. Safari zooms in on less than 16. */
const [MIN_PIXELS, MAX_PIXELS] = [16, 400]

/** The CSS that puts a field exactly over a text on the canvas. */
export function fieldStyle(shape: Shape, block: TextBlock, { x, y, zoom }: Camera): string {
  const pixels = clamp(block.fontSize * zoom, MIN_PIXELS, MAX_PIXELS)
  const unit = pixels / block.fontSize
  const matrix = matrixOf({ ...shape, x: shape.x - x, y: shape.y - y }).join()
  return (
    `transform:scale(${zoom}) matrix(${matrix}) translate(${block.x}px,${block.y}px) scale(${1 / unit});` +
    `width:${block.width * unit + 0.1}px;height:${block.height * unit}px;--em:${pixels}px;--unit:${unit};` +
    `font:${pixels}px/${block.lineHeight} ${fontFamily(block.font)};` +
    `text-align:${block.align};white-space:${block.wraps ? 'pre-wrap' : 'pre'}`
  )
}
