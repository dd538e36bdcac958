import type { SignatureCheck } from '../../core/access/envelope-signature'

/** Null once it has failed. */
let worker: Worker | null | undefined
const askers: ((verdicts: boolean[]) => void)[] = []

function startWorker(): Worker {
  const started = new Worker(new URL('./signature.worker.ts', import.meta.url), { type: 'module' })
  started.onmessage = ({ data }: MessageEvent<boolean[]>) => askers.shift()?.(data)
  started.onerror = () => {
    worker = null
    started.terminate()
    for (const answer of askers.splice(0)) answer([])
  }
  return started
}

/** Checks signatures on another thread, which starts at the first call. */
export const checkInWorker: SignatureCheck = (room, envelopes) =>
  new Promise((resolve) => {
    if (worker === undefined) worker = startWorker()
    if (!worker) return resolve([])
    askers.push(resolve)
    // A view would take the whole of its buffer along.
    worker.postMessage([room, envelopes.map((envelope) => envelope.slice())])
  })
