import { dataUrlOf } from '../../core/files/byte-string'
import { createOffscreenContext } from '../../render/context'

/** An image element runs no script and makes no request, and gives a size before it decodes any pixel. */
export async function loadImage(content: Blob): Promise<HTMLImageElement> {
  // From a blob address, an SVG with HTML in it would taint the canvas.
  const src = content.type === 'image/svg+xml' ? await dataUrlOf(content) : URL.createObjectURL(content)
  const image = new Image()
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src })).finally(() =>
    URL.revokeObjectURL(src),
  )
  return image
}

/** A picture's pixels, stretched to a square. */
export function squareOf(picture: CanvasImageSource, side: number): ImageData {
  const context = createOffscreenContext(side, side)
  context.drawImage(picture, 0, 0, side, side)
  return context.getImageData(0, 0, side, side)
}
