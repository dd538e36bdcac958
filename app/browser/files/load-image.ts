import { dataUrlOf } from '../../core/files/byte-string'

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
