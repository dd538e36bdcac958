import { base64urlnopad } from '@scure/base'
import { Revocation } from '../protocol/proof'
import { pack, unpack } from '../protocol/wire'
import { ExpiringCache } from './expiring-cache'
import type { GatewayPorts, GatewaySettings } from './ports'
import { RelayLog } from './relay-log'
import { Room } from './room'

const MINUTE = 60_000
const MAX_LINGERING_BYTES = 256 * 2 ** 20
/** Long enough to tell someone who was asleep during a reset, before they meet a removed member in the old room. */
const REVOCATION_MINUTES = 24 * 60
const MAX_REVOCATION_BYTES = 16 * 2 ** 20
/** What an entry costs beside its content, so that many tiny ones are bounded too. */
const OVERHEAD_BYTES = 1024

/** Every room that has a member. Nothing is written to disk. */
export class Rooms {
  private readonly open = new Map<string, Room>()
  private readonly lingering: ExpiringCache<RelayLog>
  private readonly revocations: ExpiringCache<Revocation>

  constructor(
    private readonly settings: GatewaySettings,
    private readonly ports: GatewayPorts,
  ) {
    this.lingering = new ExpiringCache(ports.clock, settings.lingerMinutes * MINUTE, MAX_LINGERING_BYTES)
    this.revocations = new ExpiringCache(ports.clock, REVOCATION_MINUTES * MINUTE, MAX_REVOCATION_BYTES)
  }

  get size(): number {
    return this.open.size
  }

  get logs(): RelayLog[] {
    return Array.from(this.open.values(), ({ log }) => log)
  }

  /** Someone is there, or their board is. */
  isInUse(id: string): boolean {
    return this.open.has(id) || !!this.lingering.peek(id)
  }

  canOpen(id: string): boolean {
    return this.open.has(id) || this.open.size < this.settings.maxRooms
  }

  enter(id: string): Room {
    const existing = this.open.get(id)
    if (existing) return existing
    const log =
      this.lingering.take(id) ??
      new RelayLog(
        base64urlnopad.encode(this.ports.random(9)),
        this.settings.logWindow,
        this.settings.lingerMinutes > 0,
      )
    const room = new Room(log, this.ports.clock, () => {
      this.open.delete(id)
      const lingers = this.settings.lingerMinutes > 0 && log.bytes > 0 && !this.revocationOf(id)
      if (lingers) this.lingering.keep(id, log, log.heldBytes + OVERHEAD_BYTES)
    })
    this.open.set(id, room)
    return room
  }

  revocationOf(id: string): Revocation | undefined {
    return this.revocations.peek(id)
  }

  revoke(id: string, revocation: Revocation): void {
    // A copy, because its parts are views that would keep the whole message alive.
    const copy = unpack(Revocation, pack(revocation)) ?? revocation
    this.revocations.keep(id, copy, (revocation.grants.length + 1) * OVERHEAD_BYTES)
    this.open.get(id)?.revoke(revocation)
  }

  forgetAll(): void {
    this.lingering.clear()
    this.revocations.clear()
  }
}
