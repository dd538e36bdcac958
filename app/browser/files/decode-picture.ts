import { base64 } from '@scure/base'
import type { ImageRef } from '../../core/board/shape'
import { createContext } from '../../render/context'
import { fullWidthOf, SVG } from '../../render/pictures/decode'

/** An image element runs no script and fetches nothing, whatever the SVG says. */
async function drawSvg(blob: Blob, width: number, height: number): Promise<ImageBitmap> {
  const element = new Image()
  // From a blob address, an SVG with a foreign object would make the canvas unreadable.
  element.src = `data:${SVG};base64,${base64.encode(new Uint8Array(await blob.arrayBuffer()))}`
  await element.decode()
  const context = createContext(width, height)
  context.drawImage(element, 0, 0, width, height)
  return createImageBitmap(context.canvas)
}

/** Decodes a picture to be shown at some width, or at its own if that is less. A PDF's page comes with its parts after it. */
export function decodePicture(blob: Blob, image: ImageRef, shownWidth: number): Promise<ImageBitmap> {
  const width = Math.max(1, Math.round(Math.min(shownWidth, fullWidthOf(blob, image))))
  const height = Math.max(1, Math.round((width * image.height) / image.width))
  if (image.parts)
    return import('./pdf-page').then(({ decodePage }) => decodePage(blob, image, width, height))
  if (blob.type === SVG) return drawSvg(blob, width, height)
  return createImageBitmap(blob, { resizeWidth: width, resizeHeight: height, resizeQuality: 'high' })
}
