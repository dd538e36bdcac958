import { decodePicture } from '../../browser/files/decode-picture'
import type { Previews } from './preview-kinds'
import type { DecodeOrder, PreviewOrder } from './preview.worker'

/** A worker that the browser ends for want of memory says nothing. */
const PATIENCE_MILLISECONDS = 60_000

let worker: Worker | null = null
let turn: Promise<unknown> = Promise.resolve()

async function decodeFor(port: MessagePort, order: DecodeOrder): Promise<void> {
  const bitmap = await decodePicture(...order).catch(() => null)
  port.postMessage(bitmap, bitmap ? [bitmap] : [])
}

function ask<Made>(order: PreviewOrder): Promise<Made | null> {
  const asked = (worker ??= new Worker(new URL('./preview.worker.ts', import.meta.url), { type: 'module' }))
  return new Promise((resolve) => {
    const timer = setTimeout(giveUp, PATIENCE_MILLISECONDS)
    function answer(made: Made | null): void {
      clearTimeout(timer)
      resolve(made)
    }
    function giveUp(): void {
      asked.terminate()
      worker = null
      answer(null)
    }
    asked.onmessage = ({ data, ports: [port] }) => (port ? void decodeFor(port, data) : answer(data))
    asked.onerror = giveUp
    asked.postMessage(order)
  })
}

/** Has a board's thumbnail or summary made and stored, one at a time. Null if it cannot be, or is no longer wanted. */
export function makePreview<Order extends PreviewOrder>(
  order: Order,
  signal?: AbortSignal,
): Promise<Previews[Order['name']] | null> {
  const making = turn.then(() => (signal?.aborted ? null : ask<Previews[Order['name']]>(order)))
  turn = making
  return making
}
