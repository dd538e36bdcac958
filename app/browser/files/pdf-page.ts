import { boundsOfPoints, cornersOf } from '../../core/board/geometry/bounds'
import { WHOLE } from '../../core/board/placement'
import type { Shape } from '../../core/board/shape'
import { t } from '../../core/language/translate'
import { createOffscreenContext, type Context } from '../../render/context'
import type { PaintOptions } from '../../render/painter'
import type { PictureRef } from '../../render/pictures/decode'
import { paintExplanation } from '../../render/pictures/placeholder'

const TILE_SIDE = 1024
const MAX_PAGE_WIDTH = 2 ** 16
/** A page's picture is stretched this much before tiles are drawn over it. */
const MAX_STRETCH = 1.1
/** More are only needed for a page that is squashed out of shape. */
const MAX_TILES = 64

/** Even pdf.js's build for older browsers needs this, which came with Safari 17.4. */
export const canReadPdfs = (): boolean => 'withResolvers' in Promise

/** Covers the part of a page that the canvas shows with tiles, so that memory does not grow with the zoom. */
function sharpen(context: Context, shape: Shape, shownWidth: number, { picture }: PaintOptions): void {
  const { image, width, height } = shape
  // Through a see-through tile the page would show twice.
  if (!image || shownWidth <= image.width * MAX_STRETCH || context.globalAlpha < 1) return
  const pageWidth = Math.min(2 ** Math.ceil(Math.log2(shownWidth)), MAX_PAGE_WIDTH)
  const pageHeight = (pageWidth * image.height) / image.width
  const crop = shape.crop ?? WHOLE
  context.beginPath()
  context.rect(0, 0, width, height)
  context.clip()
  context.scale(width / crop.width / pageWidth, height / crop.height / pageHeight)
  context.translate(-crop.x * pageWidth, -crop.y * pageHeight)
  const toPage = context.getTransform().inverse()
  const canvas = { minX: 0, minY: 0, maxX: context.canvas.width, maxY: context.canvas.height }
  const seen = boundsOfPoints(cornersOf(canvas).map((corner) => toPage.transformPoint(corner)))
  const startsIn = (from: number, to: number): number[] => {
    const first = Math.floor(from / TILE_SIDE)
    const length = Math.min(Math.ceil(to / TILE_SIDE) - first, MAX_TILES + 1)
    return Array.from({ length }, (_, index) => (first + index) * TILE_SIDE)
  }
  const columns = startsIn(
    Math.max(seen.minX, crop.x * pageWidth),
    Math.min(seen.maxX, (crop.x + crop.width) * pageWidth),
  )
  const rows = startsIn(
    Math.max(seen.minY, crop.y * pageHeight),
    Math.min(seen.maxY, (crop.y + crop.height) * pageHeight),
  )
  if (columns.length * rows.length > MAX_TILES) return
  for (const x of columns) {
    for (const y of rows) {
      const ref: PictureRef = { ...image, width: TILE_SIDE, height: TILE_SIDE, tile: [pageWidth, x, y] }
      const tile = picture?.(ref, TILE_SIDE, shape)
      // A painter of thumbnails knows no tiles, and answers with the page.
      if (tile && !tile.sharpen) context.drawImage(tile, x, y, TILE_SIDE, TILE_SIDE)
    }
  }
}

/** A PDF's page, or in a browser that is too old a sheet that says so. */
export async function decodePage(
  joined: Blob,
  image: PictureRef,
  width: number,
  height: number,
): Promise<ImageBitmap> {
  if (canReadPdfs()) {
    const bitmap = await (await import('./pdf-reader')).drawStoredPage(joined, image, width, height)
    return image.tile ? bitmap : Object.assign(bitmap, { sharpen })
  }
  const context = createOffscreenContext(width, height)
  context.fillStyle = '#ffffff'
  context.fillRect(0, 0, width, height)
  const words = t('This browser is too old to show the pages of a PDF. Update it to see this one.')
  paintExplanation(context, { width, height }, '#ffffff', words)
  return context.canvas.transferToImageBitmap()
}
