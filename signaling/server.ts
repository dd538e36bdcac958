import { randomBytes, scryptSync } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type RequestListener, type Server } from 'node:http'
import { createServer as createSecureServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import type { Logger } from 'pino'
import { lansOf, otherHostFor, reachableAddresses, urlOf } from './addresses'
import { buildIdOf } from './build-id'
import { JoinCodes } from './join-code/join-codes'
import { Admission, plainCode } from './gateway/admission'
import { Gateway } from './gateway/gateway'
import { DEFAULT_SETTINGS, type Happening } from './gateway/ports'
import { Allowance } from './protocol/allowance'
import { HTTP_TIMEOUTS, limitStreams } from './guard/http-limits'
import { MemoryBudget } from './guard/memory-budget'
import type { MeteredSocket } from './guard/metered-socket'
import { Visitors, type Visitor } from './guard/visitors'
import { createHandler } from './http'
import { announceName, type Announcement } from './local-name'
import { createMetrics } from './metrics'
import type { Options } from './options'
import { systemClock as clock } from './platform/clock'
import { PROTOCOL_VERSION } from './protocol/limits'
import type { ServerInfo } from './protocol/server-info'
import { loadFastSignatures } from './protocol/signature'
import { acceptSockets } from './sockets'
import { startStun } from './stun'
import { followRenewals, readCertificate } from './tls'
import { withCredentials } from './turn'
import { Watches } from './watch/watches'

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

function webServer({ tlsCert, tlsKey }: Options, handler: RequestListener, log: Logger): Server {
  if (!tlsCert || !tlsKey) return createServer(HTTP_TIMEOUTS, handler)
  const files = { tlsCert, tlsKey }
  const server = createSecureServer({ ...HTTP_TIMEOUTS, ...readCertificate(files) }, handler)
  followRenewals(server, files, (message) => log.warn({ event: 'certificate_unusable' }, message))
  return server
}

const admissionFor = (code: string): Admission =>
  new Admission(code, scryptSync(plainCode(code), 'meshboard access code', 32))

/** Serves the app, the signaling socket and STUN on one port number. */
export async function startServer(options: Options, appFolder: string, log: Logger): Promise<RunningServer> {
  const { host, metricsFrom, publicUrl, accessCode } = options
  const { relay, leaseSeconds, lingerMinutes, maxLingerMb, maxRooms } = options
  // After a restart the server checks two signatures for everyone at once.
  await loadFastSignatures()
  const iceServers = (): string[] => withCredentials(options.iceServer, options.turnSecret)
  const admission = accessCode ? admissionFor(accessCode) : undefined
  const build = buildIdOf(appFolder)
  const process = randomBytes(6).toString('base64url')
  const visitors = new Visitors(options.trustProxy, clock)
  const sockets = new Set<MeteredSocket>()
  const watches = new Watches(clock, relay !== 'never')
  const budget = new MemoryBudget(options.maxBufferMb * 2 ** 20, () => [
    ...sockets,
    ...gateway.logs,
    ...watches.watchers,
  ])
  const metrics = createMetrics(() => ({
    rooms: gateway.roomCount,
    channels: gateway.channelCount,
    joinCodes: joinCodes.size,
    bufferedBytes: budget.usedBytes,
    heldBytes: gateway.heldBytes,
    heldBoards: gateway.heldCount,
  }))
  // A flood of refusals must not become a flood of log lines.
  const complaints = new Allowance({ burst: 20, perSecond: 1 }, clock)
  const warnings = new Allowance({ burst: 5000, perSecond: 100 }, clock)
  function refused(limit: string, visitor?: Visitor): void {
    metrics.refused(limit)
    if (complaints.take()) log.warn({ event: 'limit_reached', limit, address: visitor?.address })
  }

  const gateway: Gateway = new Gateway(
    { ...DEFAULT_SETTINGS, relay, leaseSeconds, lingerMinutes, maxLingerMb, iceServers, maxRooms, admission },
    {
      clock,
      random: randomBytes,
      relayed: metrics.relayed,
      evicted(room, bytes) {
        metrics.evicted()
        if (warnings.take()) log.warn({ event: 'evicted', board_id: room, bytes })
      },
      isShortOfMemory: () => budget.isTight,
      report(event) {
        metrics.observe(event)
        if (!WARNINGS.has(event.event)) log.info(event)
        else if (warnings.take()) log.warn(event)
      },
    },
  )
  const joinCodes = new JoinCodes(clock, () => refused('guesses'), admission)
  let name: Announcement | undefined
  const stableUrl = (): string | null => (name?.isAnswering ? urlOf(options.localName, port, options) : null)

  function addressesFor(
    { socket, headers }: IncomingMessage,
    isLocal: boolean,
  ): Pick<ServerInfo, 'shareUrl' | 'shareChoices' | 'otherUrl'> {
    // Only a visitor on this machine needs all its addresses, so nobody else is told them.
    if (isLocal) {
      const byName = publicUrl ? null : stableUrl()
      const shareChoices = [...reachableAddresses(options, port), ...(byName ? [{ url: byName }] : [])]
      return { shareUrl: shareChoices[0]?.url ?? null, shareChoices }
    }
    const visitor = { address: socket.remoteAddress ?? '', hostHeader: headers.host ?? '' }
    const other = name?.isAnswering ? otherHostFor(visitor, options.localName, lansOf(address)) : undefined
    return { shareUrl: publicUrl ?? null, otherUrl: other && urlOf(other, port, options) }
  }

  const handler = createHandler({
    appFolder,
    build,
    process,
    metricsFrom,
    registry: metrics.registry,
    info: (request, isLocal) => ({
      ...addressesFor(request, isLocal),
      build,
      protocol: PROTOCOL_VERSION,
      proxy: visitors.proxyOf(request),
      stunServers: options.iceServer.filter((url) => url.startsWith('stun:')),
    }),
  })
  const server = webServer(options, handler, log)
  limitStreams(server, options, visitors, () => refused('streams'))
  acceptSockets(server, {
    gateway,
    joinCodes,
    watches,
    caps: options,
    process,
    visitors,
    budget,
    sockets,
    refused,
  })
  // After a restart everyone returns at once, and a caller who finds the queue full waits seconds to try again.
  await once(server.listen({ port: options.port, host, backlog: 4096 }), 'listening')
  server.on('error', ({ message }) => complaints.take() && log.warn({ event: 'accept_failed' }, message))
  const chores = [setInterval(() => budget.check(), 1000), setInterval(() => visitors.tidy(), 60_000)]

  const { port, address } = server.address() as AddressInfo
  const stun = await startStun(port, address).catch((error: Error) => {
    log.warn(
      { event: 'stun_unavailable' },
      `UDP port ${port} cannot be used (${error.message}), so more peers will use the relay.`,
    )
  })
  if (options.localName) {
    name = await announceName(options.localName, {
      lans: () => lansOf(address),
      warn: (message) => log.warn({ event: 'name_unavailable' }, message),
    })
  }

  return {
    port,
    stableUrl: stableUrl(),
    async stop() {
      server.close()
      stun?.close()
      name?.stop()
      chores.forEach(clearInterval)
      joinCodes.shutDown()
      watches.shutDown()
      await new Promise<void>((resolve) => gateway.shutDown(resolve))
      server.closeAllConnections()
    },
  }
}
