import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { isMermaidFile } from '../../core/files/diagrams/mermaid/source'
import type { Drawing } from '../../core/files/drawing'
import type { Readers } from '../../core/files/import/readers'
import { Refusal, refusing } from '../../core/files/refusal'
import { readers } from '../files/readers'
import type { ThreadReply } from './drawing-thread'

/** Any other drawing under this size is read in less time than a thread takes to start. */
const QUICK_BYTES = 2_000_000

async function readInThread(file: Blob, signal: AbortSignal): Promise<Drawing> {
  // Node 20 sends a file without its name.
  const workerData = { content: file.slice(), name: file instanceof File ? file.name : '' }
  // The build puts it beside this code.
  const thread = new Worker(new URL(/* @vite-ignore */ 'drawing-thread.js', import.meta.url), { workerData })
  try {
    const [reply] = (await once(thread, 'message', { signal })) as [ThreadReply]
    if ('drawing' in reply) return reply.drawing
    throw new Refusal(reply.reason, reply.cause, reply.spot)
  } finally {
    void thread.terminate()
  }
}

/** Parsing and layout cannot be paused, so they get a thread, which the time limit and Ctrl+C can end. */
export const stoppableReaders: Readers = {
  ...readers,
  drawing: async (file, signal) =>
    file.size > QUICK_BYTES || (await isMermaidFile(file))
      ? refusing('reader', () => readInThread(file, signal))
      : readers.drawing(file, signal),
}
