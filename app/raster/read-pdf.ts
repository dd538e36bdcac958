import type { PDFDocumentLoadingTask, PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs'
import { newId } from '../core/board/new-id'
import type { ImageRef } from '../core/board/shape'
import { t } from '../core/language/translate'
import { looseDrawing, type Drawing, type FileShape } from '../core/files/drawing'
import { inSlices, partOf, type Job } from '../core/files/job'
import { FILE_LIMITS } from '../core/files/limits'
import type { SplitPdf } from '../core/files/pdf/split'
import { isNotTheFilesFault, Refusal, refusing } from '../core/files/refusal'
import { inRows } from '../core/files/rows'

/** What reading a PDF needs from the place where it runs. */
export interface PdfPorts {
  open(bytes: Uint8Array): PDFDocumentLoadingTask
  /** As a JPEG. */
  draw(page: PDFPageProxy, width: number, height: number): Promise<Blob>
  /** Null for a file that cannot be taken apart. */
  split(file: Blob, words: readonly string[], signal: AbortSignal): Promise<SplitPdf | null>
}

/** Board units are CSS pixels, and a PDF's are points. */
const UNITS_PER_POINT = 96 / 72
/** Where a page has to be a picture. This is about 180 dots an inch on A4. */
const PAGE_PIXELS = 3_200_000
const MAX_SIDE_PIXELS = 8192
/** The format's own limit, in board units. */
const MAX_PAGE_SIDE = 19_200
const PAGE_GAP = 80

interface Page {
  readonly width: number
  readonly height: number
  readonly image: ImageRef
}

function measured(page: PDFPageProxy): Page {
  const { width, height } = page.getViewport({ scale: 1 })
  const side = Math.max(width, height)
  const scale = Math.min(Math.sqrt(PAGE_PIXELS / (width * height)), MAX_SIDE_PIXELS / side)
  const pixels = { width: Math.floor(width * scale) || 1, height: Math.floor(height * scale) || 1 }
  const units = Math.min(UNITS_PER_POINT, MAX_PAGE_SIDE / side)
  return { width: width * units, height: height * units, image: { blob: newId(), ...pixels } }
}

/** Read as a stream, since `getTextContent` iterates over one in a way that Safari lacks. */
async function wordsOn(page: PDFPageProxy): Promise<string> {
  const reader = page.streamTextContent().getReader()
  let words = ''
  for (let next = await reader.read(); !next.done; next = await reader.read())
    for (const { str = '', hasEOL } of next.value.items) words += hasEOL ? `${str}\n` : str
  return words
}

function layOut(pages: readonly Page[], pictures: Drawing['pictures']): Drawing {
  const shapes = inRows(pages, PAGE_GAP).flatMap(({ item, at }, index): FileShape[] => {
    const frame = newId()
    const placed = { ...at, width: item.width, height: item.height, locked: true }
    return [
      { ...placed, id: frame, type: 'frame', text: t('Page {number}', { number: index + 1 }) },
      { ...placed, id: newId(), type: 'image', frame, image: item.image },
    ]
  })
  return looseDrawing(shapes, pictures)
}

async function asPictures(pages: readonly PDFPageProxy[], ports: PdfPorts, job: Job): Promise<Drawing> {
  const placed: Page[] = []
  const pictures = new Map<string, Blob>()
  await inSlices(pages, job, async (page) => {
    const { image, ...size } = measured(page)
    placed.push({ image, ...size })
    pictures.set(image.blob, await ports.draw(page, image.width, image.height))
    page.cleanup()
  })
  return { ...layOut(placed, pictures), notices: { pagesAsPictures: 1 } }
}

/** pdf.js gives these two names to what its parser throws. Any other error is not about the file. */
function blameParsed(error: unknown): never {
  const isParsers = /^(InvalidPDF|UnknownError)Exception$/.test(Object(error).name)
  throw isParsers && !isNotTheFilesFault(error) ? new Refusal('damaged', error) : error
}

/** Each page as a locked image in a locked frame. */
export async function readPdf(file: Blob, ports: PdfPorts, job: Job): Promise<Drawing> {
  if (file.size > FILE_LIMITS.pdfBytes) throw new Refusal('pdfSize')
  const bytes = await refusing('reader', () => file.arrayBuffer())
  job.signal.throwIfAborted()
  const task = ports.open(new Uint8Array(bytes))
  const stopped = new Promise<never>((_, reject) => {
    job.signal.addEventListener('abort', () => reject(job.signal.reason))
    task.onPassword = () => reject(new Refusal('password'))
  })
  const read = async (): Promise<Drawing> => {
    const pdf = await task.promise
    if (pdf.numPages > FILE_LIMITS.pdfPages) throw new Refusal('pdfSize')
    const pages: PDFPageProxy[] = []
    const words: string[] = []
    await inSlices(Array.from({ length: pdf.numPages }), partOf(job, 0, 0.6), async (_, index) => {
      const page = await pdf.getPage(index + 1)
      pages.push(page)
      words.push(await wordsOn(page))
    })
    const split = await ports.split(file, words, job.signal)
    if (!split) return asPictures(pages, ports, partOf(job, 0.6, 1))
    const placed = pages
      .map(measured)
      .map((page, index) => ({ ...page, image: { ...page.image, ...split.pages[index] } }))
    return layOut(placed, split.blobs)
  }
  return refusing('reader', () => Promise.race([read().catch(blameParsed), stopped])).finally(
    () => void task.destroy(),
  )
}
