import { cssFont } from '../core/board/text/fonts'
import type { Rasterizer } from '../core/files/export/rasterizer'
import { createOffscreenContext } from '../render/context'

export const rasterizer: Rasterizer = {
  async decode(picture) {
    const bitmap = await createImageBitmap(picture)
    const { width, height } = bitmap
    const context = createOffscreenContext(width, height)
    context.drawImage(bitmap, 0, 0)
    bitmap.close()
    return context.getImageData(0, 0, width, height)
  },
  drawLine({ width, height, text, font, emphasis, fontSize, color, rtl, left, baseline, textWidth }) {
    const context = createOffscreenContext(width, height)
    context.font = cssFont({ font, emphasis }, fontSize)
    context.fillStyle = color
    context.direction = rtl ? 'rtl' : 'ltr'
    context.textAlign = 'left'
    context.fillText(text, left, baseline, textWidth)
    return context.getImageData(0, 0, width, height)
  },
}
