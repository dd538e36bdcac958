import { WebSocket } from 'ws'
import type { Network } from '../core/open-board'

/** Reaches the server that a link names. Node has no WebRTC, so everything goes through the server's relay. */
export function nodeNetwork(link: string): Network {
  return {
    openLink: null,
    openSocket(room, events) {
      const url = new URL(`rooms/${room}`, link)
      url.protocol = url.protocol.replace('http', 'ws')
      const socket = new WebSocket(url)
      socket.on('message', (data: Buffer) =>
        events.message(new Uint8Array(data.buffer, data.byteOffset, data.length)),
      )
      socket.on('close', () => events.closed()).on('error', () => socket.terminate())
      return {
        send(data) {
          if (socket.readyState === WebSocket.OPEN) socket.send(data)
        },
        backlog: () => socket.bufferedAmount,
        close: () => socket.close(),
      }
    },
  }
}
