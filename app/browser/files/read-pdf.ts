// The other build needs the very latest browsers.
import {
  getDocument,
  GlobalWorkerOptions,
  type PDFPageProxy,
  type RenderTask,
} from 'pdfjs-dist/legacy/build/pdf.mjs'
import workerAddress from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url'
import { newId } from '../../core/board/new-id'
import { t } from '../../core/language/translate'
import { looseDrawing, type Drawing, type FileShape } from '../../core/files/drawing'
import { inSlices, type Job } from '../../core/files/job'
import { FILE_LIMITS } from '../../core/files/limits'
import { Refusal, refusing } from '../../core/files/refusal'
import { inRows } from '../../core/files/rows'
import { PDF_ASSETS } from './pdf-assets'

/** Board units are CSS pixels, and a PDF's are points. */
const UNITS_PER_POINT = 96 / 72
/** About 180 dots an inch on A4. */
const PAGE_PIXELS = 3_200_000
const MAX_SIDE_PIXELS = 8192
/** The format's own limit, in board units. */
const MAX_PAGE_SIDE = 19_200
const PAGE_GAP = 80
const QUALITY = 0.85

GlobalWorkerOptions.workerSrc = workerAddress

interface Page {
  readonly width: number
  readonly height: number
  readonly pixels: { readonly width: number; readonly height: number }
  readonly content: Blob
}

/**
 * Pages are drawn as for the screen, since printing leaves out some annotations and layers. pdf.js then waits for
 * animation frames, which a background tab never gets, and has no option against it: hence its pinned version.
 */
function withoutAnimationFrames(task: RenderTask): RenderTask {
  Object.assign(task._internalRenderTask ?? {}, { _useRequestAnimationFrame: false })
  return task
}

async function paintPage(page: PDFPageProxy): Promise<Page> {
  const whole = page.getViewport({ scale: 1 })
  const side = Math.max(whole.width, whole.height)
  const scale = Math.min(Math.sqrt(PAGE_PIXELS / (whole.width * whole.height)), MAX_SIDE_PIXELS / side)
  const viewport = page.getViewport({ scale })
  const pixels = { width: Math.floor(viewport.width) || 1, height: Math.floor(viewport.height) || 1 }
  const canvas = Object.assign(document.createElement('canvas'), pixels)
  await withoutAnimationFrames(page.render({ canvas, viewport })).promise
  page.cleanup()
  const bitmap = new OffscreenCanvas(pixels.width, pixels.height)
  bitmap.getContext('bitmaprenderer')?.transferFromImageBitmap(await createImageBitmap(canvas))
  canvas.width = 0
  const content = await bitmap.convertToBlob({ type: 'image/jpeg', quality: QUALITY })
  const units = Math.min(UNITS_PER_POINT, MAX_PAGE_SIDE / side)
  return { width: whole.width * units, height: whole.height * units, pixels, content }
}

function layOut(pages: readonly Page[]): Drawing {
  const pictures = new Map<string, Blob>()
  const shapes = inRows(pages, PAGE_GAP).flatMap(({ item, at }, index): FileShape[] => {
    const [frame, blob] = [newId(), newId()]
    const placed = { ...at, width: item.width, height: item.height, locked: true }
    pictures.set(blob, item.content)
    return [
      { ...placed, id: frame, type: 'frame', text: t('Page {number}', { number: index + 1 }) },
      { ...placed, id: newId(), type: 'image', frame, image: { blob, ...item.pixels } },
    ]
  })
  return looseDrawing(shapes, pictures)
}

/** Each page as a locked picture in a locked frame. */
export async function readPdf(file: Blob, job: Job): Promise<Drawing> {
  if (file.size > FILE_LIMITS.pdfBytes) throw new Refusal('pdfSize')
  const task = getDocument({
    ...PDF_ASSETS,
    data: await file.arrayBuffer(),
    maxImageSize: FILE_LIMITS.picturePixels,
  })
  const stopped = new Promise<never>((_, reject) => {
    job.signal.addEventListener('abort', () => reject(job.signal.reason))
    task.onPassword = () => reject(new Refusal('password'))
  })
  const read = async (): Promise<Drawing> => {
    const pdf = await task.promise
    if (pdf.numPages > FILE_LIMITS.pdfPages) throw new Refusal('pdfSize')
    const pages: Page[] = []
    await inSlices(Array.from({ length: pdf.numPages }), job, async (_, index) => {
      pages.push(await paintPage(await pdf.getPage(index + 1)))
    })
    return layOut(pages)
  }
  return refusing('damaged', () => Promise.race([read(), stopped])).finally(() => void task.destroy())
}
