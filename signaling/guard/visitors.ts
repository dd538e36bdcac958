import type { IncomingMessage } from 'node:http'
import ipaddr from 'ipaddr.js'
import proxyaddr from 'proxy-addr'
import type { Clock } from '../platform/clock'
import type { ServerInfo } from '../protocol/server-info'
import { Allowance } from '../protocol/allowance'
import { RATES } from './limits'

const MAX_REMEMBERED = 50_000

/** What one address is using. */
export class Visitor {
  /** TCP connections of any kind, and the WebSockets among them. */
  streams = 0
  sockets = 0
  readonly arrivals: Allowance
  readonly messages: Allowance
  readonly guesses: Allowance
  readonly revocations: Allowance

  constructor(
    readonly address: string,
    /** A trusted proxy that names nobody may stand for any number of people, so only its guesses are limited. */
    readonly isProxy: boolean,
    clock: Clock,
  ) {
    this.arrivals = new Allowance(RATES.arrivalsPerAddress, clock)
    this.messages = new Allowance(RATES.messagesPerAddress, clock)
    this.guesses = new Allowance(RATES.guessesPerAddress, clock)
    this.revocations = new Allowance(RATES.revocationBytesPerAddress, clock)
  }

  get isConnected(): boolean {
    return this.streams + this.sockets > 0
  }
}

/** The name that an address is counted under. One household has a whole IPv6 /64, so that counts as one. */
function networkOf(address: string): string {
  // Some proxies add the port, which would make each connection an address of its own.
  const bare = address.replace(/^\[(.+)\](:\d+)?$/, '$1').replace(/^([\d.]+):\d+$/, '$1')
  if (!ipaddr.isValid(bare)) return 'unknown'
  const parsed = ipaddr.process(bare)
  return 'parts' in parsed ? `${new ipaddr.IPv6([...parsed.parts.slice(0, 4), 0, 0, 0, 0])}/64` : `${parsed}`
}

/** Who is behind each connection. `X-Forwarded-For` is believed only as far as trusted proxies wrote it. */
export class Visitors {
  private readonly known = new Map<string, Visitor>()
  private readonly isTrusted: (address: string, hop: number) => boolean

  constructor(
    trustedProxies: readonly string[],
    private readonly clock: Clock,
  ) {
    this.isTrusted = proxyaddr.compile([...trustedProxies])
  }

  at(address = ''): Visitor {
    const isProxy = this.isTrusted(address, 0)
    const key = isProxy ? address : networkOf(address)
    const visitor = this.known.get(key) ?? new Visitor(key, isProxy, this.clock)
    if (this.known.size >= MAX_REMEMBERED) this.forget(() => this.known.size > MAX_REMEMBERED * 0.9)
    this.known.set(key, visitor)
    return visitor
  }

  behind(request: IncomingMessage): Visitor {
    return this.at(proxyaddr(request, this.isTrusted))
  }

  proxyOf({ socket, headers }: IncomingMessage): ServerInfo['proxy'] {
    if (!headers['x-forwarded-for']) return 'none'
    return this.isTrusted(socket.remoteAddress ?? '', 0) ? 'trusted' : 'untrusted'
  }

  /** Lets go of addresses that have left and owe nothing. */
  tidy(): void {
    this.forget(
      ({ arrivals, guesses, revocations }) => arrivals.isFull && guesses.isFull && revocations.isFull,
    )
  }

  private forget(may: (visitor: Visitor) => boolean): void {
    for (const [key, visitor] of this.known) if (!visitor.isConnected && may(visitor)) this.known.delete(key)
  }
}
