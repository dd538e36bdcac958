import { nextTask } from '../board/next-task'

/** Long work that reports how far it has got, and can be cancelled. */
export interface Job {
  readonly signal: AbortSignal
  /** From 0 to 1. */
  report(share: number): void
}

export const UNWATCHED: Job = { signal: new AbortController().signal, report: () => undefined }

/** Work holds the thread for about this long before it lets input and painting through. */
const SLICE_MILLISECONDS = 12

/** The stretch of a job between two shares of it. */
export function partOf(job: Job, from: number, to: number): Job {
  return { signal: job.signal, report: (share) => job.report(from + (to - from) * share) }
}

/** Visits items in order, pausing now and then so that drawing goes on. */
export async function inSlices<Item>(
  items: readonly Item[],
  job: Job,
  visit: (item: Item, index: number) => unknown,
): Promise<void> {
  let pauseAt = performance.now() + SLICE_MILLISECONDS
  job.signal.throwIfAborted()
  for (const [index, item] of items.entries()) {
    const result = visit(item, index)
    if (result instanceof Promise) await result
    if (performance.now() < pauseAt) continue
    job.report((index + 1) / items.length)
    await nextTask()
    job.signal.throwIfAborted()
    pauseAt = performance.now() + SLICE_MILLISECONDS
  }
  job.signal.throwIfAborted()
}

export function batchesOf<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  )
}
