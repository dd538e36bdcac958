import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { Logger } from 'pino'
import { reachableUrls } from './addresses'
import { Gateway } from './gateway/gateway'
import { DEFAULT_SETTINGS, type Happening } from './gateway/ports'
import { createHandler } from './http'
import { createMetrics } from './metrics'
import type { Options } from './options'
import { systemClock } from './protocol/clock'
import { acceptSockets } from './sockets'
import { startStun } from './stun'

const WARNINGS: ReadonlySet<Happening['event']> = new Set([
  'refused',
  'renewal_denied',
  'snapshot_over_budget',
])

export interface RunningServer {
  readonly port: number
  /** Drains every channel, then stops listening. */
  stop(): Promise<void>
}

/** Serves the app, the signaling socket and STUN on one port number. */
export async function startServer(options: Options, appFolder: string, log: Logger): Promise<RunningServer> {
  const { host, relay, leaseSeconds, lingerMinutes, iceServer: iceServers, metricsFrom, publicUrl } = options
  const metrics = createMetrics(() => gateway)
  const gateway: Gateway = new Gateway(
    { ...DEFAULT_SETTINGS, relay, leaseSeconds, lingerMinutes, iceServers },
    {
      clock: systemClock,
      random: randomBytes,
      relayed: metrics.relayed,
      report(event) {
        metrics.observe(event)
        log[WARNINGS.has(event.event) ? 'warn' : 'info'](event)
      },
    },
  )
  const server = createServer(
    createHandler({
      appFolder,
      metricsFrom,
      registry: metrics.registry,
      // Only a visitor on this machine needs its LAN address, so nobody else is told it.
      info: (isLocal) => ({
        shareUrl: publicUrl ?? (isLocal ? (reachableUrls(options, port)[0] ?? null) : null),
      }),
    }),
  )
  acceptSockets(server, gateway)
  await once(server.listen(options.port, host), 'listening')
  const { port } = server.address() as AddressInfo
  const stun = await startStun(port, host).catch((error: Error) => {
    log.warn(
      { event: 'stun_unavailable' },
      `UDP port ${port} cannot be used (${error.message}), so more peers will use the relay.`,
    )
  })

  return {
    port,
    async stop() {
      server.close()
      stun?.close()
      await new Promise<void>((resolve) => gateway.shutDown(resolve))
      server.closeAllConnections()
    },
  }
}
