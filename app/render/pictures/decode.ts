import type { ImageRef } from '../../core/board/shape'

/** A picture, or a square of a PDF's page: the whole page's width and the square's corner, in pixels. */
export type PictureRef = ImageRef & { readonly tile?: readonly [pageWidth: number, x: number, y: number] }

export type DecodePicture = (blob: Blob, image: PictureRef, shownWidth: number) => Promise<ImageBitmap>

export const SVG = 'image/svg+xml'
/** No picture is decoded to more pixels than this. */
const MAX_PIXELS = 16_000_000
const MAX_SIDE = 8192

/** The greatest width that a picture is worth decoding at. */
export function fullWidthOf(blob: Blob, { width, height }: ImageRef): number {
  const shape = width / height
  const limit = Math.min(Math.sqrt(MAX_PIXELS * shape), MAX_SIDE, MAX_SIDE * shape)
  return blob.type === SVG ? limit : Math.min(width, limit)
}
