import './canvas'
import { readFile } from 'node:fs/promises'
import { MessageChannel, Worker } from 'node:worker_threads'
import {
  getDocument,
  PDFWorker,
  VerbosityLevel,
  type PDFDocumentLoadingTask,
  type PDFPageProxy,
} from 'pdfjs-dist/legacy/build/pdf.mjs'
import type { Drawing } from '../../core/files/drawing'
import type { Job } from '../../core/files/job'
import { FILE_LIMITS } from '../../core/files/limits'
import { pdfOfPage } from '../../core/files/pdf/parts'
import { readPdf, type PdfPorts } from '../../raster/read-pdf'
import { bundledFile } from './bundled-file'
import { skia } from './skia'

const JPEG_QUALITY = 0.85
/** A page that takes longer is given up, so that a bad one cannot keep the others from being drawn. */
const PATIENCE_MILLISECONDS = 30_000
/** The thread waits this long for a board's next page. */
const SPARE_MILLISECONDS = 2000

/** pdf.js would warn on standard output, where the file may be going. */
const verbosity = VerbosityLevel.ERRORS

/** pdf.js needs these two, which came with Node 22. The function is sent to its thread as text, so it stands alone. */
function supplyForNode20(): void {
  function supply(owner: object, name: string, value: unknown): void {
    if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true })
  }
  supply(Promise, 'withResolvers', () => {
    const settlers = {}
    const promise = new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject }))
    return { promise, ...settlers }
  })
  supply(
    ArrayBuffer.prototype,
    'transferToFixedLength',
    function (this: ArrayBuffer, length = this.byteLength) {
      const copy = new Uint8Array(length)
      copy.set(new Uint8Array(this, 0, Math.min(length, this.byteLength)))
      return copy.buffer
    },
  )
}
supplyForNode20()

const THREAD = `(${supplyForNode20})()
import('node:worker_threads').then(async ({ workerData: { address, port } }) =>
  (await import(address)).WorkerMessageHandler.initializeFromPort(port))`

class BinaryDataFactory {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const [file] = ['cmaps', 'standard_fonts', 'wasm'].flatMap(
      (folder) => (/^\w[\w.-]*$/.test(filename) && bundledFile(`pdfjs-dist/${folder}/${filename}`)) || [],
    )
    if (!file) throw new Error(`pdf.js asset unavailable: ${filename}`)
    return new Uint8Array(await readFile(file))
  }
}

/** Parsing can be neither paused nor cancelled, so it gets its own thread. */
class Parser {
  private readonly channel = new MessageChannel()
  private readonly worker = PDFWorker.create({ port: this.channel.port1 as never, verbosity })
  private readonly thread = new Worker(THREAD, {
    eval: true,
    execArgv: [],
    workerData: {
      address: bundledFile('pdfjs-dist/legacy/build/pdf.worker.min.mjs')?.href,
      port: this.channel.port2,
    },
    transferList: [this.channel.port2],
  })
  /** Rejects if the thread fails. */
  readonly failure = new Promise<never>((_, reject) => this.thread.on('error', reject))

  open(data: Uint8Array): PDFDocumentLoadingTask {
    const { worker } = this
    return getDocument({
      data,
      worker,
      verbosity,
      BinaryDataFactory,
      maxImageSize: FILE_LIMITS.picturePixels,
    })
  }

  stop(): void {
    this.worker.destroy()
    this.channel.port1.close()
    void this.thread.terminate()
  }
}

const draw: PdfPorts['draw'] = async (page: PDFPageProxy, width, height) => {
  const viewport = page.getViewport({ scale: width / page.getViewport({ scale: 1 }).width })
  const canvas = skia().createCanvas(width, height)
  const transform = [1, 0, 0, height / viewport.height, 0, 0]
  await page.render({ canvas: canvas as never, viewport, transform }).promise
  return canvas.convertToBlob({ type: 'image/jpeg', quality: JPEG_QUALITY })
}

const split: PdfPorts['split'] = async (file, words) => {
  const { splitPdf } = await import('../../core/files/pdf/split')
  return splitPdf(new Uint8Array(await file.arrayBuffer()), words).catch(() => null)
}

export function importPdf(file: Blob, job: Job): Promise<Drawing> {
  const parser = new Parser()
  const reading = readPdf(file, { open: (bytes) => parser.open(bytes), draw, split }, job)
  return Promise.race([reading, parser.failure]).finally(() => parser.stop())
}

/** Starting a thread takes longer than drawing a page. */
let spare: { parser: Parser; timer: NodeJS.Timeout } | undefined

function takeSpare(): Parser | undefined {
  const taken = spare
  clearTimeout(taken?.timer)
  spare = undefined
  return taken?.parser
}

/** Draws a board's page from its blob and its parts, one after another. */
export async function drawStoredPage(joined: Blob, width: number, height: number): Promise<Blob> {
  const bytes = await pdfOfPage(joined)
  const parser = takeSpare() ?? new Parser()
  const task = parser.open(bytes)
  const drawing = task.promise.then(async (pdf) => draw(await pdf.getPage(1), width, height))
  const patience = AbortSignal.timeout(PATIENCE_MILLISECONDS)
  const late = new Promise<never>((_, reject) =>
    patience.addEventListener('abort', () => reject(patience.reason)),
  )
  try {
    const picture = await Promise.race([drawing, late, parser.failure])
    await task.destroy()
    takeSpare()?.stop()
    spare = { parser, timer: setTimeout(() => takeSpare()?.stop(), SPARE_MILLISECONDS) }
    return picture
  } catch (error) {
    parser.stop()
    throw error
  }
}
