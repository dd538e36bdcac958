/** A worker that the browser ends for want of memory says nothing. */
const PATIENCE_MILLISECONDS = 120_000

/** One row that holds some others, made on another thread. Null if that cannot be done. */
export function mergeInWorker(rows: readonly unknown[]): Promise<Uint8Array | null> {
  if (typeof Worker === 'undefined') return Promise.resolve(null)
  const worker = new Worker(new URL('./merge.worker.ts', import.meta.url), { type: 'module' })
  return new Promise<Uint8Array | null>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<Uint8Array | null>) => resolve(data)
    worker.onerror = worker.onmessageerror = () => resolve(null)
    setTimeout(resolve, PATIENCE_MILLISECONDS, null)
    worker.postMessage(rows)
  }).finally(() => worker.terminate())
}
