import type { Socket, SocketEvents } from '../ports'

export function openSocket(room: string, events: SocketEvents): Socket {
  const url = new URL(`rooms/${room}`, location.href)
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
    close: () => socket.close(),
  }
}
