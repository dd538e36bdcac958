import { imageMeta } from 'image-meta'
import { FILE_LIMITS } from '../../core/files/limits'
import { Refusal } from '../../core/files/refusal'
import type { LoadImage } from '../../raster/pixels'
import { skia } from './skia'

const { Canvas, DOMMatrix, Path2D, loadImage: decode } = skia()

/** The size that a picture's header claims. Whether it is a picture at all is for the decoder to say. */
function claimedPixels(bytes: Uint8Array): number {
  try {
    const { width = 0, height = 0, type } = imageMeta(bytes)
    return type === 'svg' ? 0 : width * height
  } catch {
    return 0
  }
}

export const loadImage: LoadImage = async (content) => {
  const bytes = new Uint8Array(await content.arrayBuffer())
  // Unlike a browser's, this image decodes its pixels before it gives its size.
  if (claimedPixels(bytes) > FILE_LIMITS.picturePixels) throw new Refusal('pictureSize')
  return (await decode(bytes)) as unknown as HTMLImageElement
}

/** It is not resized, since whoever asks for a size also draws it at that size. */
const createImageBitmap = async (content: Blob): Promise<object> =>
  Object.assign(await loadImage(content), { close() {} })

// The app's painters and pdf.js find these as globals, as they do in a browser's worker.
for (const [name, value] of Object.entries({ OffscreenCanvas: Canvas, DOMMatrix, Path2D, createImageBitmap }))
  if (!(name in globalThis)) Object.assign(globalThis, { [name]: value })
