import { heightOf, widthOf } from '../core/board/geometry/bounds'
import type { Shape } from '../core/board/shape'
import { t } from '../core/language/translate'
import { paintShapes } from '../render/painter'
import { backdropsAmong } from '../render/picture-tones'
import { inSlices, partOf, type Job } from '../core/files/job'
import type { Notices } from '../core/files/notices'
import type { Contents, ExportLook } from '../core/files/export/request'
import { paperOf, sheetOf } from '../core/files/export/sheets'

/** What desktop browsers manage, and picture viewers open. */
const MAX_SIDE = 16_384
const MAX_PIXELS = 8192 * 8192
const MIN_PIXELS = 1024 * 1024
const SHAPES_PER_RUN = 50

/** Null if the device cannot hold it. A canvas that is too large may fail silently, and stay blank. */
function workingCanvas(width: number, height: number): OffscreenCanvasRenderingContext2D | null {
  try {
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })
    context?.fillRect(width - 1, height - 1, 1, 1)
    if (!context?.getImageData(width - 1, height - 1, 1, 1).data[3]) return null
    context.clearRect(width - 1, height - 1, 1, 1)
    return context
  } catch {
    return null
  }
}

function largestCanvas(
  width: number,
  height: number,
  wanted: number,
): [OffscreenCanvasRenderingContext2D, number] {
  for (let pixels = MAX_PIXELS; pixels >= MIN_PIXELS; pixels /= 2) {
    const zoom = Math.min(wanted, Math.sqrt(pixels / (width * height)), MAX_SIDE / Math.max(width, height))
    const context = workingCanvas(Math.round(width * zoom) || 1, Math.round(height * zoom) || 1)
    if (context) return [context, zoom]
  }
  throw new Error(t('The browser has no memory left to draw with. Close some tabs and reload.'))
}

/** Short runs of shapes. One with a picture starts a run, so that only one picture is decoded at a time. */
function runsOf(shapes: readonly Shape[]): Shape[][] {
  const runs: Shape[][] = []
  for (const shape of shapes) {
    const run = runs.at(-1)
    if (run && run.length < SHAPES_PER_RUN && !shape.image) run.push(shape)
    else runs.push([shape])
  }
  return runs
}

export async function writePng(
  contents: Contents,
  look: ExportLook,
  job: Job,
  notices: Notices,
): Promise<Blob> {
  const { bounds, shapes } = sheetOf(contents)
  const [context, zoom] = largestCanvas(widthOf(bounds), heightOf(bounds), look.scale)
  if (zoom < look.scale) notices.reduced = Number((zoom * 100).toPrecision(2))
  const paper = paperOf(look)
  if (paper) {
    context.fillStyle = paper
    context.fillRect(0, 0, context.canvas.width, context.canvas.height)
  }
  context.imageSmoothingQuality = 'high'
  const camera = { x: bounds.minX, y: bounds.minY, zoom }
  const backdrops = backdropsAmong(shapes, look.theme)
  await inSlices(runsOf(shapes), partOf(job, 0, 0.8), async (run) => {
    const content = contents.pictures.get(run[0]?.image?.blob ?? '')
    const picture = content && (await createImageBitmap(content).catch(() => null))
    paintShapes(context, run, { camera, theme: look.theme, backdrops, picture: () => picture })
    // A canvas only records until it is read, and would then do all the work in one stall.
    context.getImageData(0, 0, 1, 1)
    picture?.close()
  })
  return context.canvas.convertToBlob({ type: 'image/png' })
}
