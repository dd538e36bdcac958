import { t } from '../../language/translate'
import type { FontFile } from '../../../render/font-files'
import { batchesOf, inSlices, partOf, type Job } from '../job'
import type { Notices } from '../notices'
import { fetchFont, fontFilesFor } from './font-files'
import type { PrintOrder, PrintReply, PrintRequest } from './print.worker'
import type { Contents, ExportLook } from './request'

const SHAPES_PER_MESSAGE = 500
const SENDING_SHARE = 0.05

const WOFF_URLS = import.meta.glob<string>(
  '../../../../node_modules/@fontsource/*/files/*-{latin,greek,cyrillic,vietnamese}{,-ext}-400-normal.woff',
  { query: '?url', import: 'default', eager: true, exhaustive: true },
)

/** The same font as WOFF, since fontkit cannot cut a subset from the WOFF2 that the screen uses. */
function woffOf({ url }: FontFile): string | undefined {
  const stem = (path: string): string => path.slice(path.lastIndexOf('/'), -'.woff'.length)
  return Object.entries(WOFF_URLS).find(([path]) => url.includes(stem(path)))?.[1]
}

/** Loading the PDF libraries, or making a very large canvas, is one long step, so it gets its own thread. */
export async function printInWorker(
  format: PrintOrder['format'],
  { shapes, ...contents }: Contents,
  look: ExportLook,
  job: Job,
  notices: Notices,
): Promise<Blob> {
  const worker = new Worker(new URL('./print.worker.ts', import.meta.url), { type: 'module' })
  const send = (request: PrintRequest): void => worker.postMessage(request)
  const written = new Promise<Blob>((resolve, reject) => {
    job.signal.addEventListener('abort', () => reject(job.signal.reason))
    worker.onerror = () =>
      reject(
        new Error(
          t('This part of Meshboard could not be fetched. Keep drawing, and reload when the server is back.'),
        ),
      )
    worker.onmessage = ({ data }: MessageEvent<PrintReply>) => {
      if (data.type === 'progress') partOf(job, SENDING_SHARE, 1).report(data.share)
      else if (data.type === 'failed') reject(new Error(data.message))
      else {
        Object.assign(notices, data.notices)
        resolve(data.file)
      }
    }
  })
  async function sendAll(): Promise<void> {
    await inSlices(batchesOf(shapes, SHAPES_PER_MESSAGE), partOf(job, 0, SENDING_SHARE), send)
    const files = fontFilesFor(shapes).map(async (file) => ({
      ...file,
      bytes: await (await fetchFont(format === 'pdf' ? woffOf(file) : file.url)).arrayBuffer(),
    }))
    send({ format, contents, look, files: await Promise.all(files) })
  }
  const [file] = await Promise.all([written, sendAll()]).finally(() => worker.terminate())
  return file
}
