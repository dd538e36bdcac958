import { Alarm, type Clock } from '../platform/clock'
import { HALL_MEMBERS, type Sight, type Spot } from '../protocol/hall'
import { LIMITS } from '../protocol/limits'
import type { CloseReason, Entry, Member, ServerMessage } from '../protocol/messages'
import type { Revocation } from '../protocol/proof'
import { pack } from '../protocol/wire'
import type { Expendable } from './outbox'
import type { RelayLog } from './relay-log'
import { RenewalLimit } from './renewal-limit'
import { Spectator } from './spectator'

const PRESENCE_TICK_MILLISECONDS = 8
const HALL_TICK_MILLISECONDS = 100
const HALL_ENTRY_MILLISECONDS = 40
const MAX_GATHERED_BYTES = 64 * 1024
const MAX_PRESENCE_PACKETS = 2000
const MAX_PRESENCE_BYTES = 128 * 1024

/** What a room needs of a channel. */
export interface Occupant {
  readonly member: Member
  deliver(data: Uint8Array, expendable?: Expendable): void
  close(reason: CloseReason, revocation?: Revocation): void
}

type Packet = [from: string, payload: Uint8Array]

/** The members of one board, for as long as there are any. */
export class Room {
  readonly renewals = new RenewalLimit()
  private readonly occupants = new Map<string, Occupant>()
  private readonly spectators = new Map<string, Spectator>()
  private presence: { readonly packet: Packet; readonly spot?: Spot }[] = []
  private presenceBytes = 0
  private presenceSentAt = -Infinity
  private readonly presenceTick: Alarm
  /** A hall's latest entries, which nobody has been sent yet. */
  private gathered: (Entry & { acknowledge(): void })[] = []
  private readonly entryTick: Alarm

  constructor(
    readonly log: RelayLog,
    private readonly clock: Clock,
    private readonly onEmpty: () => void,
  ) {
    this.presenceTick = new Alarm(clock, () => this.flushPresence())
    this.entryTick = new Alarm(clock, () => this.flushEntries())
  }

  hasSpaceFor(channel: string): boolean {
    return this.occupants.has(channel) || this.occupants.size < LIMITS.members
  }

  meshPlaceFor(channel: string): 'yes' | 'crowded' {
    return this.othersThan(channel).filter(({ mesh }) => mesh === 'yes').length < LIMITS.meshMembers
      ? 'yes'
      : 'crowded'
  }

  othersThan(channel: string): Member[] {
    return [...this.occupants.values()]
      .map(({ member }) => member)
      .filter((member) => member.channel !== channel)
  }

  /** A second connection of a tab takes the first one's place, and the others never see that tab leave. */
  add(occupant: Occupant): void {
    const { channel } = occupant.member
    const earlier = this.occupants.get(channel)
    this.occupants.set(channel, occupant)
    earlier?.close('replaced')
    this.broadcast({ type: 'joined', member: occupant.member }, channel)
  }

  remove(occupant: Occupant, reason: CloseReason): void {
    const { channel } = occupant.member
    // Whoever is closed is first sent all that was accepted.
    this.flushEntries()
    if (this.occupants.get(channel) !== occupant) return
    this.occupants.delete(channel)
    this.spectators.delete(channel)
    // When the server goes, direct links carry on; when the room is revoked, everyone is told that instead.
    if (reason !== 'shutdown' && reason !== 'revoked') this.broadcast({ type: 'left', channel, reason })
    if (this.occupants.size > 0) return
    this.presenceTick.clear()
    this.onEmpty()
  }

  sendTo(channel: string, message: ServerMessage): void {
    this.occupants.get(channel)?.deliver(pack(message), 'from' in message ? message : undefined)
  }

  broadcast(message: ServerMessage, except?: string): void {
    const data = pack(message)
    for (const occupant of this.occupants.values())
      if (occupant.member.channel !== except) occupant.deliver(data)
    for (const spectator of this.spectators.values()) spectator.spend(data.length)
  }

  /** A hall's entries go out together, a message for each tick. An author's receipt follows, so it shows no gap. */
  shareEntry(from: string, entry: Entry, acknowledge: () => void): void {
    if (this.occupants.size <= HALL_MEMBERS) {
      acknowledge()
      return this.broadcast({ type: 'entries', first: entry.sequence, envelopes: [entry.envelope] }, from)
    }
    this.gathered.push({ ...entry, acknowledge })
    const bytes = this.gathered.reduce((sum, { envelope }) => sum + envelope.length, 0)
    if (bytes >= MAX_GATHERED_BYTES) this.flushEntries()
    else this.entryTick.ensure(HALL_ENTRY_MILLISECONDS)
  }

  look(channel: string, sight: Sight): void {
    const spectator = this.spectators.get(channel)
    if (spectator) spectator.sight = sight
    else this.spectators.set(channel, new Spectator(sight, this.clock))
  }

  /** Packets are merged per tick, so that a busy room costs each reader one message a tick. A lone one goes at once. */
  sharePresence(from: string, payload: Uint8Array, spot?: Spot): void {
    this.presence.push({ packet: [from, payload], spot })
    this.presenceBytes += payload.length
    const tick = this.occupants.size > HALL_MEMBERS ? HALL_TICK_MILLISECONDS : PRESENCE_TICK_MILLISECONDS
    const wait = this.presenceSentAt + tick - this.clock.now()
    if (wait <= 0 || this.presence.length >= MAX_PRESENCE_PACKETS || this.presenceBytes >= MAX_PRESENCE_BYTES)
      this.flushPresence()
    else this.presenceTick.ensure(wait)
  }

  revoke(revocation: Revocation): void {
    for (const occupant of [...this.occupants.values()]) occupant.close('revoked', revocation)
  }

  private flushEntries(): void {
    const { gathered } = this
    if (!gathered[0]) return
    this.gathered = []
    this.entryTick.clear()
    this.broadcast({
      type: 'entries',
      first: gathered[0].sequence,
      envelopes: gathered.map(({ envelope }) => envelope),
    })
    for (const { acknowledge } of gathered) acknowledge()
  }

  private flushPresence(): void {
    const all = this.presence
    this.presence = []
    this.presenceBytes = 0
    this.presenceSentAt = this.clock.now()
    this.presenceTick.clear()
    const forAll = all.filter(({ spot }) => !spot).map(({ packet }) => packet)
    const placed = all.flatMap(({ packet, spot }) => (spot ? { packet, spot } : []))
    placed.sort((a, b) => b.spot[2] - a.spot[2])
    const common = pack({ type: 'presence', packets: forAll })
    for (const [channel, occupant] of this.occupants) {
      const spectator = this.spectators.get(channel)
      spectator?.dropResting()
      spectator?.spend(common.length)
      const inView = placed.filter(
        ({ packet: [from, { length }], spot }) => from !== channel && spectator?.takes(from, spot, length),
      )
      if (inView.length > 0) {
        const packets = [...forAll, ...inView.map(({ packet }) => packet)]
        occupant.deliver(pack({ type: 'presence', packets }), 'presence')
      } else if (forAll.some(([from]) => from !== channel)) occupant.deliver(common, 'presence')
    }
  }
}
