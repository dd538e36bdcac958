import { imageMeta } from 'image-meta'
import { FILE_LIMITS } from '../../core/files/limits'
import { Refusal } from '../../core/files/refusal'
import type { LoadImage } from '../../raster/pixels'
import { FONT_SOURCES } from './font-sources'
import { skia } from './skia'

const { Canvas, DOMMatrix, GlobalFonts, Path2D, loadImage: decode } = skia()

// A bare container has no fonts, and the words in an imported SVG would vanish.
if (GlobalFonts.families.length === 0) {
  const files = FONT_SOURCES.filter(({ font, emphasis }) => font === 'sans' && !emphasis)
  const fonts = files.map((file) => Buffer.from(file.readNow('woff2'))).reverse()
  // Text that names no font gets only the first file, which is now the Latin one. Mermaid names Arial.
  for (const font of fonts.slice(0, 1)) GlobalFonts.register(font, 'sans-serif')
  for (const font of fonts) GlobalFonts.register(font, 'Arial')
}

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
