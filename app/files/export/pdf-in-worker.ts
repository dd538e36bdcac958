import { t } from '../../language/translate'
import type { FontFile } from '../../render/font-files'
import { batchesOf, inSlices, partOf, type Job } from '../job'
import { fetchFont, fontFilesFor } from './font-files'
import type { PdfReply, PdfRequest } from './pdf.worker'
import type { Contents, ExportLook } from './request'

const SHAPES_PER_MESSAGE = 500
const SENDING_SHARE = 0.05

const WOFF_URLS = import.meta.glob<string>(
  '../../../node_modules/@fontsource/*/files/*-{latin,greek,cyrillic,vietnamese}{,-ext}-400-normal.woff',
  { query: '?url', import: 'default', eager: true, exhaustive: true },
)

/** The same font as WOFF, since fontkit cannot cut a subset from the WOFF2 that the screen uses. */
function woffOf({ url }: FontFile): string | undefined {
  const stem = (path: string): string => path.slice(path.lastIndexOf('/'), -'.woff'.length)
  return Object.entries(WOFF_URLS).find(([path]) => url.includes(stem(path)))?.[1]
}

/** Only loading the PDF libraries would stop the page for longer than a person can miss, so they get their own thread. */
export async function writePdfInWorker(
  { shapes, ...contents }: Contents,
  look: ExportLook,
  job: Job,
): Promise<Blob> {
  const worker = new Worker(new URL('./pdf.worker.ts', import.meta.url), { type: 'module' })
  const send = (request: PdfRequest): void => worker.postMessage(request)
  const written = new Promise<Blob>((resolve, reject) => {
    job.signal.addEventListener('abort', () => reject(job.signal.reason))
    worker.onerror = () =>
      reject(
        new Error(
          t('This part of Meshboard could not be fetched. Keep drawing, and reload when the server is back.'),
        ),
      )
    worker.onmessage = ({ data }: MessageEvent<PdfReply>) => {
      if (data.type === 'progress') partOf(job, SENDING_SHARE, 1).report(data.share)
      else if (data.type === 'done') resolve(data.file)
      else reject(new Error(data.message))
    }
  })
  async function sendAll(): Promise<void> {
    await inSlices(batchesOf(shapes, SHAPES_PER_MESSAGE), partOf(job, 0, SENDING_SHARE), (batch) =>
      send({ type: 'shapes', shapes: batch }),
    )
    const fonts = fontFilesFor(shapes).map(async (file) => ({
      ...file,
      woff: await (await fetchFont(woffOf(file))).arrayBuffer(),
    }))
    send({ type: 'write', contents, look, fonts: await Promise.all(fonts) })
  }
  const [file] = await Promise.all([written, sendAll()]).finally(() => worker.terminate())
  return file
}
