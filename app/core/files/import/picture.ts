import { dataUrlOf } from '../byte-string'
import { BOARD_PICTURE_KINDS, kindOfFile, type FileKind } from '../file-kind'
import { FILE_LIMITS } from '../limits'
import { chunksOfPng } from '../png-chunks'
import { Refusal, refusing } from '../refusal'

export interface Picture {
  readonly content: Blob
  /** In pixels. */
  readonly width: number
  readonly height: number
  /** The width that the file was meant to be seen at. */
  readonly naturalWidth: number
}

/** A larger picture is scaled down to this area, so that a tall screenshot stays as readable as a photo. */
const KEPT_PIXELS = 2560 * 1920
const KEPT_SIDE = 8192
const SVG_PIXELS = 2048 * 1536
const QUALITY = 0.86

/** The PNG chunks that say nothing of who made a picture, or where. */
const PIXEL_CHUNKS = new Set('IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB sBIT pHYs bKGD'.split(' '))
const PHOTO_TYPES: Partial<Record<FileKind, string>> = {
  'image/jpeg': 'image/jpeg',
  'image/heic': 'image/jpeg',
  'image/webp': 'image/webp',
  'image/avif': 'image/webp',
}

/** An image element runs no script and makes no request, and gives a size before it decodes any pixel. */
async function load(content: Blob, kind: FileKind): Promise<HTMLImageElement> {
  // From a blob address, an SVG with HTML in it would taint the canvas.
  const src = kind === 'image/svg+xml' ? await dataUrlOf(content, kind) : URL.createObjectURL(content)
  const image = new Image()
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src })).finally(() =>
    URL.revokeObjectURL(src),
  )
  return image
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
  if (drawn instanceof ImageBitmap) drawn.close()
  return canvas.convertToBlob({ type, quality: QUALITY })
}

async function isBarePng(content: Blob): Promise<boolean> {
  const chunks = await chunksOfPng(content)
  const length = chunks.reduce((sum, { data }) => sum + 12 + data.length, 8)
  return length === content.size && chunks.every(({ type }) => PIXEL_CHUNKS.has(type))
}

/**
 * Makes any picture into one that a board can hold: upright, of a sensible size, and nothing but pixels.
 * One that `wasOnABoard` has been through this, and keeps its bytes.
 */
export function preparePicture(file: Blob, wasOnABoard = false): Promise<Picture> {
  return refusing('picture', async () => {
    if (file.size > FILE_LIMITS.pictureBytes) throw new Refusal('pictureSize')
    const kind = await kindOfFile(file)
    const content = file.slice(0, file.size, kind)
    const image = await load(content, kind)
    const isVector = kind === 'image/svg+xml'
    const [naturalWidth, naturalHeight] = [image.naturalWidth || 300, image.naturalHeight || 150]
    const pixels = naturalWidth * naturalHeight
    if (!isVector && pixels > FILE_LIMITS.picturePixels) throw new Refusal('pictureSize')

    const scale = Math.min(
      isVector ? Math.sqrt(SVG_PIXELS / pixels) : Math.min(1, Math.sqrt(KEPT_PIXELS / pixels)),
      KEPT_SIDE / Math.max(naturalWidth, naturalHeight),
    )
    const width = Math.max(1, Math.floor(naturalWidth * scale))
    const height = Math.max(1, Math.floor(naturalHeight * scale))
    const isClean = wasOnABoard
      ? BOARD_PICTURE_KINDS.includes(kind)
      : kind === 'image/png' && (await isBarePng(content))
    if (isClean && scale === 1) {
      // Only decoding shows damage within the pixels.
      if (!wasOnABoard) (await createImageBitmap(content)).close()
      return { content: new Blob([await content.arrayBuffer()], { type: kind }), width, height, naturalWidth }
    }
    const redrawn = await redraw(isVector ? image : content, width, height, PHOTO_TYPES[kind] ?? 'image/png')
    return { content: redrawn, width, height, naturalWidth }
  })
}
