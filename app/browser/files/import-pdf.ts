import type { Drawing } from '../../core/files/drawing'
import type { Job } from '../../core/files/job'
import type { SplitPdf } from '../../core/files/pdf/split'
import { Refusal } from '../../core/files/refusal'
import { readPdf, type PdfPorts } from '../../raster/read-pdf'
import { jpegOf } from './jpeg'
import { drawPage, openPdf } from './pdf-reader'

/** Parsing can be neither paused nor cancelled, so it gets its own thread. */
function splitInWorker(file: Blob, words: readonly string[], signal: AbortSignal): Promise<SplitPdf | null> {
  const worker = new Worker(new URL('./split-pdf.worker.ts', import.meta.url), { type: 'module' })
  worker.postMessage([file, words])
  return new Promise<SplitPdf | null>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason))
    worker.onerror = () => reject(new Refusal('unfetched'))
    worker.onmessage = ({ data }) => resolve(data)
  }).finally(() => worker.terminate())
}

const ports: PdfPorts = {
  open: openPdf,
  draw: async (...order) => jpegOf(await drawPage(...order)),
  split: splitInWorker,
}

export const importPdf = (file: Blob, job: Job): Promise<Drawing> => readPdf(file, ports, job)
