import { decodePicture } from '../../browser/files/decode-picture'
import type { Previews } from './preview-kinds'
import type { DecodeOrder, PreviewOrder } from './preview.worker'

/** A worker that the browser ends for want of memory says nothing. */
const PATIENCE_MILLISECONDS = 60_000

let worker: Worker | null = null
let turn: Promise<unknown> = Promise.resolve()
/** The ways to answer what the worker has been asked. */
const unanswered = new Set<(made: null) => void>()

async function decodeFor(port: MessagePort, order: DecodeOrder): Promise<void> {
  const bitmap = await decodePicture(...order).catch(() => null)
  port.postMessage(bitmap, bitmap ? [bitmap] : [])
}

function giveUp(): void {
  worker?.terminate()
  worker = null
  for (const answer of unanswered) answer(null)
}

/** Has a board's thumbnail or summary made and stored. Null if it cannot be. */
export function makePreview<Order extends PreviewOrder>(
  order: Order,
): Promise<Previews[Order['name']] | null> {
  const asked = (worker ??= new Worker(new URL('./preview.worker.ts', import.meta.url), { type: 'module' }))
  asked.onmessage = ({ data, ports: [port] }) => port && void decodeFor(port, data)
  asked.onerror = giveUp
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel()
    const timer = setTimeout(giveUp, PATIENCE_MILLISECONDS)
    function answer(made: Previews[Order['name']] | null): void {
      clearTimeout(timer)
      unanswered.delete(answer)
      port1.close()
      resolve(made)
    }
    unanswered.add(answer)
    port1.onmessage = ({ data }) => answer(data)
    asked.postMessage(order, [port2])
  })
}

/** As `makePreview`, one at a time. Null too if it is no longer wanted when its turn comes. */
export function makeInTurn<Order extends PreviewOrder>(
  order: Order,
  signal: AbortSignal,
): Promise<Previews[Order['name']] | null> {
  const making = turn.then(() => (signal.aborted ? null : makePreview(order)))
  turn = making
  return making
}
