import { t } from '../../core/language/translate'
import { batchesOf, inSlices, partOf, type Job } from '../../core/files/job'
import type { Notices } from '../../core/files/notices'
import { readFontsFor } from '../../core/files/export/fonts'
import { FONT_SOURCES } from './font-sources'
import type { PrintOrder, PrintReply, PrintRequest } from './print.worker'
import type { Contents, ExportLook } from '../../core/files/export/request'

const SHAPES_PER_MESSAGE = 500
const SENDING_SHARE = 0.05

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
    const files = await readFontsFor(shapes, FONT_SOURCES, format === 'pdf' ? 'woff' : 'woff2')
    send({ format, contents, look, files })
  }
  const [file] = await Promise.all([written, sendAll()]).finally(() => worker.terminate())
  return file
}
