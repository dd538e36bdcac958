import type { Socket, SocketEvents } from '../../core/sync/ports'
import { awaitingFastSignatures } from './long-replay'

export const openSocket = (room: string, events: SocketEvents): Socket =>
  socketTo(`rooms/${room}`, awaitingFastSignatures(events))

export function socketTo(path: string, events: SocketEvents): Socket {
  const url = new URL(path, location.href)
  url.protocol = url.protocol.replace('http', 'ws')
  const socket = new WebSocket(url)
  socket.binaryType = 'arraybuffer'
  socket.onmessage = ({ data }) =>
    events.message(typeof data === 'string' ? new Uint8Array() : new Uint8Array(data))
  socket.onclose = events.closed
  return {
    send(data) {
      if (socket.readyState === WebSocket.OPEN) socket.send(data as Uint8Array<ArrayBuffer>)
    },
    backlog: () => socket.bufferedAmount,
    close: () => socket.close(),
  }
}

export async function processAt(path: string): Promise<string | null> {
  const text = await fetch(path, { signal: AbortSignal.timeout(10_000) })
    .then((response) => response.text())
    .catch(() => '')
  // Anything else is a proxy's own page.
  return /^[\w-]{8}$/.test(text) ? text : null
}
