import type { Server } from 'node:http'
import { WebSocketServer } from 'ws'
import type { Gateway } from './gateway/gateway'
import { MAX_MESSAGE_BYTES } from './protocol/limits'

/** The room is in the path, so that a proxy can send all of a room to one process. */
const ROOM_PATH = /^\/rooms\/([\w-]{22})$/

/** Hands each WebSocket to the gateway. */
export function acceptSockets(server: Server, gateway: Gateway): void {
  const upgrader = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: MAX_MESSAGE_BYTES,
  })
  server.on('upgrade', (request, stream, head) => {
    const room = ROOM_PATH.exec(request.url ?? '')?.[1]
    if (!room) {
      stream.on('error', () => stream.destroy())
      stream.end('HTTP/1.1 404 Not Found\r\nConnection: close\r\n\r\n', () => stream.destroy())
      return
    }
    upgrader.handleUpgrade(request, stream, head, (socket) => {
      const channel = gateway.connect(
        {
          send: (data) => socket.send(data),
          backlog: () => socket.bufferedAmount,
          close: () => socket.close(1000),
          destroy: () => socket.terminate(),
        },
        room,
      )
      socket.on('message', (data: Buffer) => channel.receive(data))
      socket.on('close', () => channel.socketClosed())
      socket.on('error', ({ code }: NodeJS.ErrnoException) => {
        channel.close(code === 'WS_ERR_UNSUPPORTED_MESSAGE_LENGTH' ? 'over-limit' : 'invalid')
      })
    })
  })
}
