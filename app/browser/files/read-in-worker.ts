import type { Drawing, FileShape } from '../../core/files/drawing'
import { Refusal } from '../../core/files/refusal'
import type { WorkerReply } from './drawing.worker'

/** Reads a file's shapes, with new ids. Parsing can be neither paused nor cancelled, so it gets its own thread. */
export function readInWorker(file: Blob, signal: AbortSignal): Promise<Drawing> {
  signal.throwIfAborted()
  const worker = new Worker(new URL('./drawing.worker.ts', import.meta.url), { type: 'module' })
  const shapes: FileShape[] = []
  const outcome = new Promise<Drawing>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason))
    worker.onerror = () => reject(new Refusal('unfetched'))
    worker.onmessage = ({ data }: MessageEvent<WorkerReply>) => {
      if (data.type === 'shapes') shapes.push(...data.shapes)
      else if (data.type === 'refused') reject(new Refusal(data.reason))
      else resolve({ ...data.drawing, shapes })
    }
  })
  worker.postMessage(file)
  return outcome.finally(() => worker.terminate())
}
