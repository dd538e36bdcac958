import type { Drawing, FileShape } from '../../core/files/drawing'
import { Refusal } from '../../core/files/refusal'
import type { WorkerReply } from './drawing.worker'

/** A worker that has read a small file waits a while for the next, which a live preview sends at every pause. */
const SPARE = { bytes: 2 ** 18, milliseconds: 30_000 }
let spare: { worker: Worker; timer: ReturnType<typeof setTimeout> } | undefined

function takeWorker(): Worker {
  clearTimeout(spare?.timer)
  const worker =
    spare?.worker ?? new Worker(new URL('./drawing.worker.ts', import.meta.url), { type: 'module' })
  spare = undefined
  return worker
}

/** Starts the worker for a file that is about to come, which takes as long as reading a thousand shapes. */
export const expectFile = (): void => release(takeWorker(), true)

function release(worker: Worker, isWorthKeeping: boolean): void {
  if (spare || !isWorthKeeping) return worker.terminate()
  spare = { worker, timer: setTimeout(() => takeWorker().terminate(), SPARE.milliseconds) }
}

/** Reads a file's shapes, with new ids. Parsing can be neither paused nor cancelled, so it gets its own thread. */
export function readInWorker(file: Blob, signal: AbortSignal): Promise<Drawing> {
  signal.throwIfAborted()
  const worker = takeWorker()
  let isSound = false
  const shapes: FileShape[] = []
  const outcome = new Promise<Drawing>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason))
    worker.onerror = () => reject(new Refusal('unfetched'))
    worker.onmessage = ({ data }: MessageEvent<WorkerReply>) => {
      // One whose code did not arrive would not ask for it again.
      isSound = data.type === 'done' || (data.type === 'refused' && !!data.spot)
      if (data.type === 'shapes') shapes.push(...data.shapes)
      else if (data.type === 'refused') reject(new Refusal(data.reason, undefined, data.spot))
      else resolve({ ...data.drawing, shapes })
    }
  })
  worker.postMessage(file)
  return outcome.finally(() => release(worker, isSound && file.size < SPARE.bytes))
}
