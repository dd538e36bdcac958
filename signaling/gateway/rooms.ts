import { base64urlnopad } from '@scure/base'
import { HeldBoards } from '../holding/held-boards'
import type { Allowance } from '../protocol/allowance'
import { Revocation } from '../protocol/proof'
import { pack, unpack } from '../protocol/wire'
import { ExpiringCache } from './expiring-cache'
import type { GatewayPorts, GatewaySettings } from './ports'
import { RelayLog } from './relay-log'
import { Room } from './room'

const MINUTE = 60_000
/** Counted from the last reminder, which members of the new room send whenever they connect. */
const REVOCATION_MINUTES = 24 * 60
const MAX_REVOCATION_BYTES = 16 * 2 ** 20
/** What an entry costs beside its content, so that many tiny ones are bounded too. */
const OVERHEAD_BYTES = 1024

/** Every room that has a member. Nothing is written to disk. */
export class Rooms {
  private readonly open = new Map<string, Room>()
  /** Missing on a server that relays nothing. */
  readonly held?: HeldBoards
  private readonly revocations: ExpiringCache<Revocation>

  constructor(
    private readonly settings: GatewaySettings,
    private readonly ports: GatewayPorts,
  ) {
    if (settings.relay !== 'never')
      this.held = new HeldBoards(settings, ports, (id, message) => this.open.get(id)?.broadcast(message))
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
    return this.open.has(id) || !!this.held?.get(id)?.head
  }

  canOpen(id: string): boolean {
    return this.open.has(id) || this.open.size < this.settings.maxRooms
  }

  enter(id: string): Room {
    const existing = this.open.get(id)
    if (existing) return existing
    const log = new RelayLog(base64urlnopad.encode(this.ports.random(9)), this.settings.logWindow)
    const room = new Room(log, this.ports.clock, () => {
      this.open.delete(id)
      this.held?.roomEmptied(id)
    })
    this.open.set(id, room)
    this.held?.roomOpened(id)
    return room
  }

  revocationOf(id: string): Revocation | undefined {
    return this.revocations.peek(id)
  }

  /**
   * Closes a room, and gives the revocation that holds. One that is new is remembered only within its sender's
   * allowance, so that nobody can push other people's out.
   */
  revoke(id: string, offered: Revocation, allowance?: Allowance): Revocation {
    const held = this.revocationOf(id)
    const packed = pack(held ?? offered)
    // A copy, because its parts are views that would keep the whole message alive.
    const revocation = held ?? unpack(Revocation, packed) ?? offered
    const bytes = packed.length + (revocation.grants.length + 1) * OVERHEAD_BYTES
    if (held || allowance?.take(bytes) !== false) this.revocations.keep(id, revocation, bytes)
    this.open.get(id)?.revoke(revocation)
    this.held?.drop(id)
    return revocation
  }

  forgetAll(): void {
    this.held?.clear()
    this.revocations.clear()
  }
}
