// The other build needs the very latest browsers.
import {
  getDocument,
  GlobalWorkerOptions,
  PDFWorker,
  type PDFDocumentLoadingTask,
  type PDFPageProxy,
} from 'pdfjs-dist/legacy/build/pdf.mjs'
import workerAddress from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url'
import { nextTask } from '../../core/board/next-task'
import { FILE_LIMITS } from '../../core/files/limits'
import { pdfOfPage } from '../../core/files/pdf/parts'
import { createContext } from '../../render/context'
import type { PictureRef } from '../../render/pictures/decode'
import { PDF_ASSETS } from './pdf-assets'

/** A page that takes longer is given up, so that a bad one cannot keep the others from being drawn. */
const PATIENCE_MILLISECONDS = 30_000

GlobalWorkerOptions.workerSrc = workerAddress

/** The thread that reads boards' pages. Starting one takes longer than drawing a page. */
let pageWorker: PDFWorker | undefined
/** The page that was drawn last stays open, since its tiles are likely to follow. */
let last: { readonly hash: string; readonly task: PDFDocumentLoadingTask } | undefined
/** Pages take turns, so that only a bad page's own time runs out. */
let turn: Promise<unknown> = Promise.resolve()

export const openPdf = (data: Uint8Array, worker?: PDFWorker): PDFDocumentLoadingTask =>
  getDocument({ ...PDF_ASSETS, data, worker, maxImageSize: FILE_LIMITS.picturePixels })

/** A page, or a tile of it. It is drawn as for the screen, since printing leaves out some annotations and layers. */
export async function drawPage(
  page: PDFPageProxy,
  width: number,
  height: number,
  tile?: PictureRef['tile'],
): Promise<ImageBitmap> {
  const [pageWidth = width, x = 0, y = 0] = tile ?? []
  const whole = page.getViewport({ scale: 1 })
  const viewport = page.getViewport({ scale: pageWidth / whole.width, offsetX: -x, offsetY: -y })
  const { canvas } = createContext(width, height)
  const task = page.render({
    canvas,
    viewport,
    transform: [1, 0, 0, tile ? 1 : height / viewport.height, 0, 0],
  })
  // pdf.js waits for animation frames, which a background tab never gets, and has no option against it: hence its pinned version.
  Object.assign(task._internalRenderTask ?? {}, { _useRequestAnimationFrame: false })
  task.onContinue = (proceed: () => void) => void nextTask().then(proceed)
  try {
    await task.promise
    return await createImageBitmap(canvas)
  } finally {
    canvas.width = 0
  }
}

function closeLast(): void {
  last?.task.destroy().catch(() => {})
  last = undefined
}

async function drawAlone(
  joined: Blob,
  { blob: hash, tile }: PictureRef,
  width: number,
  height: number,
): Promise<ImageBitmap> {
  if (last?.hash !== hash) {
    closeLast()
    last = { hash, task: openPdf(await pdfOfPage(joined), (pageWorker ??= new PDFWorker())) }
  }
  const drawing = last.task.promise.then(async (pdf) => drawPage(await pdf.getPage(1), width, height, tile))
  let timer: ReturnType<typeof setTimeout> | undefined
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error('The page takes too long to draw.')), PATIENCE_MILLISECONDS)
  })
  try {
    return await Promise.race([drawing, late])
  } catch (error) {
    // The thread may be stuck, or may never have been fetched.
    closeLast()
    pageWorker?.destroy()
    pageWorker = undefined
    throw error
  } finally {
    clearTimeout(timer)
  }
}

/** Draws a board's page from its blob and its parts, one after another. */
export function drawStoredPage(...order: Parameters<typeof drawAlone>): Promise<ImageBitmap> {
  const drawing = turn.then(() => drawAlone(...order))
  turn = drawing.catch(() => {})
  return drawing
}
