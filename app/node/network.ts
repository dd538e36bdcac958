import { randomBytes } from '@noble/hashes/utils.js'
import { WebSocket } from 'ws'
import { systemClock } from '../../signaling/platform/clock'
import { WATCH_PATH } from '../../signaling/protocol/watch'
import type { Passes } from '../core/access/passes'
import type { Network } from '../core/open-board'
import type { Socket, SocketEvents } from '../core/sync/ports'
import type { WatchPorts } from '../core/visits/watch'

const GOODBYE_MILLISECONDS = 1000

function socketTo(url: URL, events: SocketEvents): Socket {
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
    close() {
      socket.close()
      // A server that does not answer must not keep the program from ending.
      setTimeout(() => socket.terminate(), GOODBYE_MILLISECONDS).unref()
    },
  }
}

async function processAt(url: URL): Promise<string | null> {
  const text = await fetch(url, { signal: AbortSignal.timeout(10_000) })
    .then((response) => response.text())
    .catch(() => '')
  // Anything else is a proxy's own page.
  return /^[\w-]{8}$/.test(text) ? text : null
}

/** Reaches the server that a link names. Node has no WebRTC, so everything goes through the server's relay. */
export function nodeNetwork(link: string, passes?: Passes): Network {
  return {
    passes,
    openLink: null,
    openSocket: (room, events) => socketTo(new URL(`rooms/${room}`, link), events),
    processAt: (path) => processAt(new URL(path, link)),
  }
}

/** Reaches the watch of the server that a link names. */
export function nodeWatchPorts(link: string): WatchPorts {
  const openWatch = (events: SocketEvents): Socket => socketTo(new URL(WATCH_PATH, link), events)
  return { clock: systemClock, random: randomBytes, openWatch }
}
