import type { RemoteInfo } from 'node:dgram'
import { setTimeout as delay } from 'node:timers/promises'
import type { Answer } from 'dns-packet'
import multicastDns, { type MulticastDNS, type QueryPacket, type ResponsePacket } from 'multicast-dns'
import type { Lan } from './addresses'

// RFC 6762, sections 6, 6.7, 8 and 10.
const MDNS_PORT = 5353
const PROBES = 3
const PROBE_MILLISECONDS = 250
const MULTICAST_EVERY_MILLISECONDS = 1000
const TTL_SECONDS = 120
const ONE_SHOT_TTL_SECONDS = 10

const WATCH_MILLISECONDS = 2000

/** Answers for a name on one network, once no other machine there has claimed it. */
class Responder {
  private state: 'probing' | 'answering' | 'silent' = 'probing'
  private lastMulticast = -Infinity
  private readonly mdns: MulticastDNS

  constructor(
    private readonly name: string,
    private readonly lan: Lan,
    private readonly world: Pick<LocalNameWorld, 'lans' | 'warn'>,
  ) {
    // A socket that is bound to one address is given no multicast.
    this.mdns = multicastDns({ interface: lan.address, bind: '0.0.0.0' })
    this.mdns.on('error', ({ message }) => this.giveUp(message))
    this.mdns.on('query', (query, sender) => this.answer(query, sender))
    this.mdns.on('response', (response, sender) => this.watchForRival(response, sender))
  }

  get isAnswering(): boolean {
    return this.state === 'answering'
  }

  async claim(): Promise<void> {
    for (let probe = 0; probe < PROBES && this.state === 'probing'; probe++) {
      this.mdns.query(this.name, 'A')
      await delay(PROBE_MILLISECONDS)
    }
    if (this.state !== 'probing') return
    this.state = 'answering'
    this.mdns.respond(this.records(TTL_SECONDS))
  }

  close(): void {
    // A record with no time to live takes the name out of caches.
    if (this.isAnswering) this.mdns.respond(this.records(0), () => this.mdns.destroy())
    else this.mdns.destroy()
    this.state = 'silent'
  }

  private records(ttl: number, flush = true): { answers: Answer[]; additionals: Answer[] } {
    const { name } = this
    return {
      answers: [{ name, type: 'A', ttl, flush, data: this.lan.address }],
      // Says that there is no IPv6 address, which resolvers would otherwise wait seconds for.
      additionals: [{ name, type: 'NSEC', ttl, flush, data: { nextDomain: name, rrtypes: ['A'] } }],
    }
  }

  private answer({ id, questions }: QueryPacket, sender: RemoteInfo): void {
    const question = questions.find(({ name }) => name.toLowerCase() === this.name)
    if (!question || !this.isAnswering || !this.lan.includes(sender.address) || sender.port === 0) return
    if (sender.port !== MDNS_PORT) {
      const { name, type } = question
      const reply = { id, questions: [{ name, type }], ...this.records(ONE_SHOT_TTL_SECONDS, false) }
      return this.mdns.respond(reply, sender)
    }
    // A multicast may not be repeated so soon, and the asker must not be left waiting.
    if (performance.now() - this.lastMulticast < MULTICAST_EVERY_MILLISECONDS)
      return this.mdns.respond(this.records(TTL_SECONDS), sender)
    this.lastMulticast = performance.now()
    this.mdns.respond(this.records(TTL_SECONDS))
  }

  private watchForRival({ answers }: ResponsePacket, sender: RemoteInfo): void {
    if (this.state !== 'probing' || !this.lan.includes(sender.address)) return
    const own = this.world.lans().map(({ address }) => address)
    for (const record of answers) {
      if (
        record.type === 'A' &&
        record.ttl &&
        record.name.toLowerCase() === this.name &&
        !own.includes(record.data)
      )
        this.giveUp(`${record.data} already has that name; choose another with --local-name`)
    }
  }

  private giveUp(cause: string): void {
    if (this.state === 'silent') return
    this.state = 'silent'
    this.world.warn(`${this.name} is not announced on ${this.lan.address}: ${cause}.`)
  }
}

interface LocalNameWorld {
  lans(): Lan[]
  warn(message: string): void
}

export interface Announcement {
  readonly isAnswering: boolean
  stop(): void
}

/**
 * Keeps a `.local` name pointing at this machine as its addresses change. Browsers store boards by address, so
 * under a new IP they would seem to have lost them.
 */
export async function announceName(name: string, world: LocalNameWorld): Promise<Announcement> {
  const responders = new Map<string, Responder>()

  function follow(): Promise<unknown> {
    const lans = world.lans()
    for (const [address, responder] of responders) {
      if (lans.some((lan) => lan.address === address)) continue
      responder.close()
      responders.delete(address)
    }
    const claims = lans
      .filter(({ address }) => !responders.has(address))
      .map((lan) => {
        const responder = new Responder(name, lan, world)
        responders.set(lan.address, responder)
        return responder.claim()
      })
    return Promise.all(claims)
  }

  await follow()
  const watch = setInterval(follow, WATCH_MILLISECONDS)
  return {
    get isAnswering() {
      return responders.size > 0 && [...responders.values()].every((responder) => responder.isAnswering)
    },
    stop() {
      clearInterval(watch)
      for (const responder of responders.values()) responder.close()
    },
  }
}
