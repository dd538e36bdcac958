import { BOARD_PICTURE_KINDS, kindOfFile, type FileKind } from '../core/files/file-kind'
import { FILE_LIMITS } from '../core/files/limits'
import { backingFor } from '../core/files/import/backing'
import { isBarePng, KEPT_SIDE, keptScale, type Picture } from '../core/files/import/picture'
import { Refusal, refusing, unfetched } from '../core/files/refusal'
import { squareOf, type LoadImage } from './pixels'

const SVG_PIXELS = 2048 * 1536
const QUALITY = 0.86
const SAMPLED_SIDE = 512

const PHOTO_TYPES: Partial<Record<FileKind, string>> = {
  'image/jpeg': 'image/jpeg',
  'image/heic': 'image/jpeg',
  'image/webp': 'image/webp',
  'image/avif': 'image/webp',
}

async function load(content: Blob, kind: FileKind, loadImage: LoadImage): Promise<HTMLImageElement> {
  if (kind === 'image/svg+xml')
    return (await import('./load-svg').catch(unfetched)).loadSvg(content, loadImage)
  // Only Safari reads HEIC.
  return refusing(kind === 'image/heic' ? 'heic' : 'picture', () => loadImage(content))
}

async function redraw(
  source: Blob | HTMLImageElement,
  width: number,
  height: number,
  type: string,
): Promise<Blob> {
  const canvas = new OffscreenCanvas(width, height)
  const context = canvas.getContext('2d')
  // A bitmap is decoded, turned upright and scaled off the main thread.
  const size = { resizeWidth: width, resizeHeight: height, resizeQuality: 'high' } as const
  const drawn = source instanceof Blob ? await createImageBitmap(source, size) : source
  context?.drawImage(drawn, 0, 0, width, height)
  if ('close' in drawn) drawn.close()
  const redrawn = await canvas.convertToBlob({ type, quality: QUALITY })
  // This frees the pixels without waiting for the garbage collector, which does not know their size.
  canvas.width = canvas.height = 1
  return redrawn
}

/** Decodes the picture, which is also the only way to find damage within its pixels. */
async function backingOf(content: Blob): Promise<string> {
  const size = { resizeWidth: SAMPLED_SIDE, resizeHeight: SAMPLED_SIDE, resizeQuality: 'high' } as const
  const bitmap = await createImageBitmap(content, size)
  const pixels = squareOf(bitmap, SAMPLED_SIDE)
  bitmap.close()
  return backingFor(pixels)
}

/**
 * Makes any picture into one that a board can hold: upright, of a sensible size, and nothing but pixels.
 * One that `wasOnABoard` has been through this, and keeps its bytes.
 */
export function redrawPicture(file: Blob, wasOnABoard: boolean, loadImage: LoadImage): Promise<Picture> {
  return refusing('picture', async () => {
    if (file.size > FILE_LIMITS.pictureBytes) throw new Refusal('pictureSize')
    const kind = await kindOfFile(file)
    const content = file.slice(0, file.size, kind)
    const image = await load(content, kind, loadImage)
    const isVector = kind === 'image/svg+xml'
    const [naturalWidth, naturalHeight] = [image.naturalWidth || 300, image.naturalHeight || 150]
    const pixels = naturalWidth * naturalHeight
    if (!isVector && pixels > FILE_LIMITS.picturePixels) throw new Refusal('pictureSize')

    const scale = isVector
      ? Math.min(Math.sqrt(SVG_PIXELS / pixels), KEPT_SIDE / Math.max(naturalWidth, naturalHeight))
      : keptScale(naturalWidth, naturalHeight)
    const width = Math.max(1, Math.floor(naturalWidth * scale))
    const height = Math.max(1, Math.floor(naturalHeight * scale))
    const isClean = wasOnABoard
      ? BOARD_PICTURE_KINDS.includes(kind)
      : kind === 'image/png' && (await isBarePng(content))
    const kept =
      isClean && scale === 1
        ? new Blob([await content.arrayBuffer()], { type: kind })
        : await redraw(isVector ? image : content, width, height, PHOTO_TYPES[kind] ?? 'image/png')
    const backing = wasOnABoard || kept.type === 'image/jpeg' ? undefined : await backingOf(kept)
    return { content: kept, width, height, naturalWidth, backing }
  })
}
