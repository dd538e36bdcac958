import { unionOf } from '../../core/board/geometry/bounds'
import type { Theme } from '../../core/board/palette'
import { blobsOf, type Shape } from '../../core/board/shape'
import { batchesOf, inSlices, UNWATCHED } from '../../core/files/job'
import { cameraFitting, type Size } from '../../render/camera'
import { createOffscreenContext } from '../../render/context'
import { whenAssetsLoaded } from '../../core/board/drawing/pending-assets'
import { paintShapes } from '../../render/painter'
import { backdropsAmong } from '../../render/picture-tones'
import { decodePicture } from '../../browser/files/decode-picture'

/** As a share of the width. */
const MARGIN = 0.06
/** Decoding is slow, and a picture among many more is a few pixels wide. The rest get a placeholder. */
const MAX_PICTURES = 24

type LoadBlob = (hash: string) => Promise<Blob | undefined>

async function decodeLargest(
  shapes: readonly Shape[],
  zoom: number,
  load: LoadBlob,
  decode: typeof decodePicture,
): Promise<Map<string, ImageBitmap>> {
  const bitmaps = new Map<string, ImageBitmap>()
  const largest = shapes.filter(({ image }) => image).sort((a, b) => b.width - a.width)
  for (const { image, width, crop } of largest.slice(0, MAX_PICTURES)) {
    if (!image || bitmaps.has(image.blob)) continue
    const blobs = await Promise.all(blobsOf({ image }).map((hash) => load(hash)))
    if (!blobs.every((blob) => !!blob)) continue
    const joined = new Blob(blobs, { type: blobs[0]?.type })
    const bitmap = await decode(joined, image, (width / (crop?.width ?? 1)) * zoom).catch(() => null)
    if (bitmap) bitmaps.set(image.blob, bitmap)
  }
  return bitmaps
}

/** Shapes, back to front, as a small PNG with no background. It shows `bounds`, by default all of them. */
export async function paintOverview(
  all: readonly Shape[],
  size: Size,
  theme: Theme,
  load: LoadBlob,
  decode = decodePicture,
  bounds = unionOf(all),
): Promise<Blob> {
  const context = createOffscreenContext(size.width, size.height)
  if (bounds) {
    const camera = cameraFitting(bounds, size, MARGIN * size.width, 1)
    const [bitmaps] = await Promise.all([decodeLargest(all, camera.zoom, load, decode), whenAssetsLoaded()])
    const backdrops = backdropsAmong(all, theme)
    await inSlices(batchesOf(all, 200), UNWATCHED, (shapes) =>
      paintShapes(context, shapes, { camera, theme, backdrops, picture: ({ blob }) => bitmaps.get(blob) }),
    )
    for (const bitmap of bitmaps.values()) bitmap.close()
  }
  return context.canvas.convertToBlob()
}
