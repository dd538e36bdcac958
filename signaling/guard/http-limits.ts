import type { Server, ServerOptions } from 'node:http'
import type { Socket } from 'node:net'
import { INTRODUCTION_MILLISECONDS } from './limits'
import type { Visitors } from './visitors'

export const HTTP_TIMEOUTS = {
  headersTimeout: INTRODUCTION_MILLISECONDS,
  requestTimeout: INTRODUCTION_MILLISECONDS,
  handshakeTimeout: INTRODUCTION_MILLISECONDS,
  // Node enforces the first two only this often.
  connectionsCheckingInterval: 1000,
} satisfies ServerOptions & { handshakeTimeout: number }

/** Beside its WebSocket, a browser opens a few connections while it loads the app. */
const STREAMS_PER_SOCKET = 4
const MIN_STREAMS = 64
const STALL_MILLISECONDS = 30_000

export interface Caps {
  readonly maxConnections: number
  readonly maxPerAddress: number
}

/** Limits connections from the moment that they are accepted, before they have said anything. */
export function limitStreams(server: Server, caps: Caps, visitors: Visitors, refused: () => void): void {
  const streamsFor = (sockets: number): number => Math.max(MIN_STREAMS, sockets * STREAMS_PER_SOCKET)
  server.maxConnections = streamsFor(caps.maxConnections)
  // This ends a download that nobody reads. ws takes it off each WebSocket.
  server.timeout = STALL_MILLISECONDS
  server.on('drop', refused)
  server.prependListener('connection', (stream: Socket) => {
    const visitor = visitors.at(stream.remoteAddress)
    visitor.streams++
    stream.on('close', () => visitor.streams--)
    if (visitor.isProxy || visitor.streams <= streamsFor(caps.maxPerAddress)) return
    refused()
    process.nextTick(() => stream.destroy())
  })
}
