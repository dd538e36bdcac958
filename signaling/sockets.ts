import { STATUS_CODES, type Server } from 'node:http'
import type { Duplex } from 'node:stream'
import { WebSocketServer } from 'ws'
import type { JoinCodes } from './join-code/join-codes'
import type { Gateway } from './gateway/gateway'
import type { Endpoint, Socket } from './gateway/ports'
import type { Caps } from './guard/http-limits'
import type { MemoryBudget } from './guard/memory-budget'
import { MeteredSocket } from './guard/metered-socket'
import type { Visitor, Visitors } from './guard/visitors'
import { MESSAGE_LIMITS } from './guard/ws-internals'
import type { Watches } from './watch/watches'

/** The room or the code is in the path, so that a proxy can send all who share one to the same process. */
export const SOCKET_PATH = /^\/(?:rooms\/([\w-]{22})|doors\/(\d{6})|watch)$/

export type Limit = 'connections' | 'address' | 'arrivals'

interface Switchboard {
  readonly gateway: Gateway
  readonly joinCodes: JoinCodes
  readonly watches: Watches
  readonly caps: Caps
  readonly process: string
  readonly visitors: Visitors
  readonly budget: MemoryBudget
  /** Those that are open. */
  readonly sockets: Set<MeteredSocket>
  refused(limit: Limit, visitor: Visitor): void
}

function turnAway(stream: Duplex, status: number): void {
  // Node has taken its own listener off, and a reset would be an uncaught error.
  stream.on('error', () => stream.destroy())
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`
  stream.end(head, () => stream.destroy())
}

/** Hands each WebSocket to its room, its join code or the watch, or refuses it before any work is done. */
export function acceptSockets(server: Server, switchboard: Switchboard): void {
  const { gateway, joinCodes, watches, caps, visitors, budget, sockets, refused } = switchboard
  const upgrader = new WebSocketServer({ noServer: true, clientTracking: false, ...MESSAGE_LIMITS })

  function limitReachedBy(visitor: Visitor): Limit | null {
    if (sockets.size >= caps.maxConnections) return 'connections'
    if (visitor.isProxy) return null
    if (visitor.sockets >= caps.maxPerAddress) return 'address'
    return visitor.arrivals.take() ? null : 'arrivals'
  }

  server.on('upgrade', (request, stream, head) => {
    const [isKnown, room, code] = SOCKET_PATH.exec(request.url ?? '') ?? []
    if (!isKnown) return turnAway(stream, 404)
    const visitor = visitors.behind(request)
    const limit = limitReachedBy(visitor)
    if (limit) {
      refused(limit, visitor)
      return turnAway(stream, limit === 'connections' ? 503 : 429)
    }
    const process = visitors.proxyOf(request) === 'none' ? undefined : switchboard.process
    const revocations = visitor.isProxy ? undefined : visitor.revocations
    const arrival = { address: visitor.address, guesses: visitor.guesses, revocations, process }
    const connect = (socket: Socket): Endpoint => {
      if (room) return gateway.connect(socket, room, arrival)
      if (code) return joinCodes.connect(socket, code, arrival)
      return watches.connect(socket, { process, address: visitor.isProxy ? undefined : visitor.address })
    }
    upgrader.handleUpgrade(request, stream, head, (socket) => {
      const metered = new MeteredSocket(socket, stream, visitor, budget, connect)
      sockets.add(metered)
      visitor.sockets++
      socket.on('close', () => {
        sockets.delete(metered)
        visitor.sockets--
      })
    })
  })
}
