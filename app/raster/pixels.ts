import { createOffscreenContext } from '../render/context'
import { isMostlyDark } from '../render/picture-tones'

/** Gives a picture or an SVG as an image that a canvas can draw. It runs no script and makes no request. */
export type LoadImage = (content: Blob) => Promise<HTMLImageElement>

/** A picture's pixels, stretched to a square. */
export function squareOf(picture: CanvasImageSource, side: number): ImageData {
  const context = createOffscreenContext(side, side)
  context.drawImage(picture, 0, 0, side, side)
  return context.getImageData(0, 0, side, side)
}

export async function isDark(picture: Blob): Promise<boolean> {
  const bitmap = await createImageBitmap(picture).catch(() => null)
  const isDark = !!bitmap && isMostlyDark(bitmap)
  bitmap?.close()
  return isDark
}
