import type { BoardDatabase } from '../../core/storage/board-database'
import { readMiniature, writeMiniature } from '../../core/storage/pictures/miniatures'
import { createOffscreenContext } from '../../render/context'
import { SVG, type PictureRef } from '../../render/pictures/decode'
import { decodePicture } from './decode-picture'
import { canReadPdfs } from './pdf-page'

const WIDTH = 256
const QUALITY = 0.9

async function keep(database: BoardDatabase, hash: string, bitmap: ImageBitmap, type: string): Promise<void> {
  const context = createOffscreenContext(bitmap.width, bitmap.height)
  context.drawImage(bitmap, 0, 0)
  const miniature = await context.canvas.convertToBlob({ type, quality: QUALITY })
  await writeMiniature(database, hash, miniature)
}

/**
 * As `decodePicture`. A picture that is shown small comes from a miniature that this device keeps, so a board that
 * is opened again decodes no whole photo and reads no PDF until someone zooms in.
 */
export async function decodeWithMiniature(
  connect: () => Promise<BoardDatabase>,
  blob: Blob,
  image: PictureRef,
  shownWidth: number,
): Promise<ImageBitmap> {
  const canHaveOne = image.parts ? canReadPdfs() : blob.type !== SVG
  const isSmall = shownWidth <= WIDTH && image.width > 2 * WIDTH
  const database = canHaveOne && isSmall && (await connect().catch(() => null))
  if (!database) return decodePicture(blob, image, shownWidth)

  const height = Math.max(1, Math.round((shownWidth * image.height) / image.width))
  const size = { resizeWidth: shownWidth, resizeHeight: height, resizeQuality: 'high' } as const
  const shown = await readMiniature(database, image.blob)
    .then((miniature) => miniature && createImageBitmap(miniature, size))
    .catch(() => undefined)
  if (shown) return shown

  const bitmap = await decodePicture(blob, image, WIDTH)
  const isOpaque = !!image.parts || blob.type === 'image/jpeg'
  // Without it the picture only takes longer the next time.
  keep(database, image.blob, bitmap, isOpaque ? 'image/jpeg' : 'image/png').catch(() => {})
  return createImageBitmap(bitmap, size).finally(() => bitmap.close())
}
