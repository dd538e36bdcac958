import { equalFlat } from 'lib0/object'
import { Alarm } from '../../../../signaling/platform/clock'
import { LIMITS } from '../../../../signaling/protocol/limits'
import { pack, unpack } from '../../../../signaling/protocol/wire'
import { decrypt, encrypt } from '../../access/cipher'
import { IDLE, type Activity } from '../../board/activity'
import { nameOf, type Sender } from '../identity'
import type { Peer } from '../peers/peer'
import type { Ports } from '../ports'
import {
  Packet,
  readGesture,
  readHolding,
  writeGesture,
  writeHolding,
  type Followed,
  type Holding,
} from './presence-packet'
import { type Profile } from './profile'

const FRAME_MILLISECONDS = 15
/** The pause between updates while alone, when only the greeting for a first newcomer has to be kept fresh. */
const ALONE_MILLISECONDS = 250
const HOLDING_MILLISECONDS = 400
/** How often lasting presence is repeated, in case a link lost it or the relay dropped it for a slow reader. */
const REFRESH_MILLISECONDS = 8000

/** What is known of a peer. A member can set only its own, since packets are filed by the path that they came on. */
export interface Seen {
  readonly profile?: Profile
  readonly holding?: Holding
  readonly roomState?: unknown
  readonly activity: Activity
}

/** What a packet said that matters beyond the canvas. */
export interface News {
  readonly holding?: Holding
  readonly isGreeting: boolean
  readonly isRenamed: boolean
}

interface PresenceWorld {
  readonly contentKey: Uint8Array
  readonly self: Sender
  readonly isVisiting?: boolean
  peers(): readonly Peer[]
  profile(): Profile
  holding(): Holding
  toRelay(payload: Uint8Array): void
  heard(peer: Peer, news: News): void
}

type Part = Exclude<keyof Packet, 'number' | 'greeting'>

/** The heard value, or the known one if they are equal. Keeping its identity spares an idle board a frame. */
function ifChanged<Value extends object | null | undefined>(known: Value, heard: Value | undefined): Value {
  return heard === undefined || (known && heard && equalFlat(known, heard)) ? known : heard
}

/** Tells peers who this member is, what it holds and what it is doing, and keeps what they say of themselves. */
export class Presence {
  private activity = IDLE
  private sent = IDLE
  private roomState: () => unknown = () => undefined
  private number = 0
  private lastSentAt = -Infinity
  private readonly seen = new Map<Peer, Seen & Followed & { numbers: Partial<Record<Part, number>> }>()
  private readonly frame: Alarm
  private readonly refresh: Alarm
  private readonly holdingDue: Alarm

  constructor(
    private readonly world: PresenceWorld,
    private readonly ports: Pick<Ports, 'clock' | 'random'>,
  ) {
    this.frame = new Alarm(ports.clock, () => this.sendActivity())
    this.refresh = new Alarm(ports.clock, () => this.sendStanding())
    this.holdingDue = new Alarm(ports.clock, () => this.sendHolding())
  }

  of(peer: Peer): Seen {
    return this.seen.get(peer) ?? { activity: IDLE }
  }

  setActivity(activity: Activity): void {
    this.activity = activity
    // A crowd shares less often, so that the total stays bounded.
    const { length } = this.world.peers()
    const pause = length === 0 ? ALONE_MILLISECONDS : Math.max(FRAME_MILLISECONDS, length * 2)
    const wait = this.lastSentAt + pause - this.ports.clock.now()
    // Never at once: one pointer event changes several parts in turn.
    this.frame.ensure(Math.max(0, wait))
  }

  /** Sets what the workshop tells the room. It holds durations, so it is read afresh each time that it is sent. */
  setRoomState(read: () => unknown): void {
    this.roomState = read
    this.broadcast({ roomState: read() }, false)
  }

  /** What this member has of the board has changed. */
  noteHolding(): void {
    const peers = this.world.peers()
    // A visit ends when both sides have said that they agree, and the next board waits for that.
    const isVisit = this.world.isVisiting && peers.length <= 2
    this.holdingDue.ensure(
      isVisit ? FRAME_MILLISECONDS : HOLDING_MILLISECONDS * Math.max(1, peers.length / 4),
    )
  }

  noteProfile(): void {
    this.refresh.set(HOLDING_MILLISECONDS)
  }

  greet(peer: Peer, greeting: 'opening' | 'reply'): void {
    const { selection, gesture, caret } = this.sent
    const parts = {
      greeting,
      caret: caret ?? undefined,
      selection: [...selection],
      gesture: writeGesture(gesture, null),
    }
    peer.send({ type: 'presence', data: this.numbered({ ...this.standing(), ...parts }) })
    this.refresh.ensure(REFRESH_MILLISECONDS)
  }

  receiveSealed(peer: Peer, payload: Uint8Array): void {
    if (!peer.isHeard) return
    const plain = decrypt(this.world.contentKey, ['presence', nameOf(peer.member)], payload)
    if (plain) this.receive(peer, plain)
    else peer.blame(payload)
  }

  receive(peer: Peer, data: Uint8Array): void {
    if (!peer.limits.presenceBytes.take(data.length + 200)) return
    const packet = data.length <= LIMITS.payloadBytes && unpack(Packet, data)
    if (!packet) return peer.blame(data)
    const before = this.seen.get(peer) ?? { activity: IDLE, gesture: null, reached: 0, numbers: {} }
    const { numbers } = before
    const latest = <Key extends Part>(part: Key): Packet[Key] | undefined => {
      if (packet[part] === undefined || packet.number <= (numbers[part] ?? -1)) return undefined
      numbers[part] = packet.number
      return packet[part]
    }
    // A run that overtook the start of its stroke must not make that start look stale.
    const isHeadless = packet.gesture?.kind === 'ink' && !packet.gesture.pen && before.gesture?.kind !== 'ink'
    const wire = peer.member.role === 'viewer' || isHeadless ? undefined : latest('gesture')
    const { gesture, reached } = wire === undefined ? before : readGesture(wire, before)
    const activity = ifChanged(before.activity, {
      cursor: ifChanged(before.activity.cursor, latest('cursor')),
      view: ifChanged(before.activity.view, latest('view')),
      selection: ifChanged(before.activity.selection, latest('selection')),
      caret: ifChanged(before.activity.caret, latest('caret')),
      gesture,
    })
    const holding = latest('holding')
    const seen = {
      profile: ifChanged(before.profile, latest('profile')),
      holding: holding ? readHolding(holding) : before.holding,
      roomState: latest('roomState') ?? before.roomState,
      activity,
      gesture,
      reached,
      numbers,
    }
    this.seen.set(peer, seen)
    if (packet.greeting === 'opening') this.greet(peer, 'reply')
    this.world.heard(peer, {
      holding: holding && seen.holding,
      isGreeting: !!packet.greeting,
      isRenamed: seen.profile !== before.profile,
    })
  }

  forget(peer: Peer): void {
    this.seen.delete(peer)
  }

  stop(): void {
    for (const alarm of [this.frame, this.refresh, this.holdingDue]) alarm.clear()
  }

  private standing(): Omit<Packet, 'number'> {
    const { cursor, view, gesture } = this.sent
    return {
      profile: this.world.profile(),
      holding: writeHolding(this.world.holding()),
      roomState: this.roomState(),
      cursor,
      view,
      gesture: gesture ? undefined : null,
    }
  }

  private sendStanding(): void {
    if (this.world.peers().length === 0) return
    this.refresh.set(REFRESH_MILLISECONDS)
    this.broadcast(this.standing(), false)
  }

  private sendHolding(): void {
    if (this.world.peers().length > 0) this.broadcast({ holding: writeHolding(this.world.holding()) }, false)
  }

  private sendActivity(): void {
    const { activity: now, sent } = this
    this.sent = now
    this.lastSentAt = this.ports.clock.now()
    const changed = (part: keyof Activity): boolean => now[part] !== sent[part]
    const packet = {
      cursor: changed('cursor') ? now.cursor : undefined,
      view: changed('view') ? now.view : undefined,
      selection: changed('selection') ? [...now.selection] : undefined,
      caret: changed('caret') && (now.caret || sent.caret) ? now.caret : undefined,
      gesture: changed('gesture') ? writeGesture(now.gesture, sent.gesture) : undefined,
    }
    const startsStroke = packet.gesture?.kind === 'ink' && !!packet.gesture.pen
    // What a later packet replaces may be lost; a beginning or an end may not.
    const mustArrive =
      startsStroke ||
      packet.gesture === null ||
      packet.cursor === null ||
      !!packet.selection ||
      packet.caret !== undefined
    if (Object.values(packet).some((part) => part !== undefined)) this.broadcast(packet, !mustArrive)
  }

  private broadcast(parts: Omit<Packet, 'number'>, isLossy: boolean): void {
    const peers = this.world.peers()
    if (peers.length === 0) return
    const packet = this.numbered(parts)
    for (const peer of peers)
      if (peer.path === 'direct') peer[isLossy ? 'sendLossy' : 'send']({ type: 'presence', data: packet })
    if (!peers.some((peer) => peer.path === 'relay')) return
    const payload = encrypt(
      this.world.contentKey,
      ['presence', nameOf(this.world.self)],
      packet,
      this.ports.random,
    )
    if (payload.length <= LIMITS.payloadBytes) this.world.toRelay(payload)
  }

  private numbered(parts: Omit<Packet, 'number'>): Uint8Array {
    return pack({ ...parts, number: this.number++ })
  }
}
