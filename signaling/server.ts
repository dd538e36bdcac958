import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { Logger } from 'pino'
import { lansOf, reachableUrls, urlOf } from './addresses'
import { buildIdOf } from './build-id'
import { Gateway } from './gateway/gateway'
import { DEFAULT_SETTINGS, type Happening } from './gateway/ports'
import { createHandler } from './http'
import { announceName } from './local-name'
import { createMetrics } from './metrics'
import type { Options } from './options'
import { systemClock } from './protocol/clock'
import { PROTOCOL_VERSION } from './protocol/limits'
import { acceptSockets } from './sockets'
import { startStun } from './stun'
import { withCredentials } from './turn'

const WARNINGS: ReadonlySet<Happening['event']> = new Set([
  'refused',
  'incompatible',
  'renewal_denied',
  'snapshot_over_budget',
])

export interface RunningServer {
  readonly port: number
  /** An address that outlasts a change of IP, if the server is on a LAN. */
  readonly stableUrl: string | null
  /** Drains every channel, then stops listening. */
  stop(): Promise<void>
}

/** Serves the app, the signaling socket and STUN on one port number. */
export async function startServer(options: Options, appFolder: string, log: Logger): Promise<RunningServer> {
  const { host, relay, leaseSeconds, lingerMinutes, metricsFrom, publicUrl } = options
  const iceServers = (): string[] => withCredentials(options.iceServer, options.turnSecret)
  const build = buildIdOf(appFolder)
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
        build,
        protocol: PROTOCOL_VERSION,
        shareUrl: publicUrl ?? (isLocal ? (reachableUrls(options, port)[0] ?? null) : null),
      }),
    }),
  )
  acceptSockets(server, gateway)
  await once(server.listen(options.port, host), 'listening')
  const { port, address } = server.address() as AddressInfo
  const stun = await startStun(port, address).catch((error: Error) => {
    log.warn(
      { event: 'stun_unavailable' },
      `UDP port ${port} cannot be used (${error.message}), so more peers will use the relay.`,
    )
  })
  const name = options.localName
    ? await announceName(options.localName, {
        lans: () => lansOf(address),
        warn: (message) => log.warn({ event: 'name_unavailable' }, message),
      })
    : null

  return {
    port,
    stableUrl: name?.isAnswering ? urlOf(options.localName, port) : null,
    async stop() {
      server.close()
      stun?.close()
      name?.stop()
      await new Promise<void>((resolve) => gateway.shutDown(resolve))
      server.closeAllConnections()
    },
  }
}
