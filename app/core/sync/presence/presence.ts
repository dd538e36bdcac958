import { equalityDeep } from 'lib0/function'
import { Alarm } from '../../../../signaling/platform/clock'
import type { ClientMessage } from '../../../../signaling/protocol/client-messages'
import { LINGER_MILLISECONDS, type Spot } from '../../../../signaling/protocol/hall'
import { LIMITS } from '../../../../signaling/protocol/limits'
import { decrypt, encrypt } from '../../access/cipher'
import { IDLE, type Activity } from '../../board/activity'
import { nameOf, type Sender } from '../identity'
import type { Peer } from '../peers/peer'
import type { Ports } from '../ports'
import { HallVoice, leaderIn } from './hall-voice'
import { readPacket, writeGesture, writePacket, type Holding, type Packet } from './presence-packet'
import { type Profile } from './profile'
import { Sightings, type Seen } from './sightings'

const FRAME_MILLISECONDS = 15
/** The pause between updates while alone, when only the greeting for a first newcomer has to be kept fresh. */
const ALONE_MILLISECONDS = 250
const HOLDING_MILLISECONDS = 400
/** While changes keep coming, what a member holds is stale as soon as it is said, so it is said only this often. */
const RESTLESS_MILLISECONDS = 2000
/** How often lasting presence is repeated, in case a link lost it or the relay dropped it for a slow reader. */
const REFRESH_MILLISECONDS = 8000
const HALL_FRAME_MILLISECONDS = 100
/** In a hall, each member adds this to the time between repeats, so that a reader gets five a second. */
const HALL_REFRESH_MILLISECONDS = 200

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
  isHall(): boolean
  profile(): Profile
  holding(): Holding
  toServer(message: ClientMessage): void
  heard(peer: Peer, news: News): void
  /** Cursors that had come to rest are no longer shown. */
  faded(): void
}

/** Tells peers who this member is, what it holds and what it is doing, and keeps what they say of themselves. */
export class Presence {
  private activity = IDLE
  private sent = IDLE
  private roomState: () => unknown = () => undefined
  private number = 0
  private lastSentAt = -Infinity
  private holdingSaidAt = -Infinity
  private holdingChangedAt = -Infinity
  private readonly sightings = new Sightings()
  private readonly followers = new Set<Peer>()
  private readonly hall: HallVoice
  private readonly fade: Alarm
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
    this.fade = new Alarm(ports.clock, () => this.fadeResting())
    this.hall = new HallVoice(
      {
        roomState: () => this.roomState(),
        followers: () => this.followers.size,
        send: (parts, spot) => (spot ? this.relay(this.numbered(parts), spot) : this.broadcast(parts, false)),
        look: (sight) => world.toServer({ type: 'look', sight }),
      },
      ports.clock,
    )
  }

  of(peer: Peer): Seen {
    return this.sightings.of(peer)
  }

  setActivity(activity: Activity): void {
    this.activity = activity
    // A crowd shares less often, so that the total stays bounded.
    const { length } = this.world.peers()
    const usual = length === 0 ? ALONE_MILLISECONDS : Math.max(FRAME_MILLISECONDS, length * 2)
    const pause = this.world.isHall() ? HALL_FRAME_MILLISECONDS : usual
    const wait = this.lastSentAt + pause - this.ports.clock.now()
    this.frame.ensure(Math.max(0, wait))
    // Not at once, since one pointer event changes several parts in turn, but before this page draws its frame.
    if (wait <= 0) void Promise.resolve().then(() => this.frame.isSet && this.sendActivity())
  }

  /** Sets what the workshop tells the room. It holds durations, so it is read afresh each time that it is sent. */
  setRoomState(read: () => unknown): void {
    this.roomState = read
    if (this.world.isHall()) this.hall.shareRoomState()
    else this.broadcast({ roomState: read() }, false)
  }

  /** What this member has of the board has changed. */
  noteHolding(): void {
    const peers = this.world.peers()
    // A visit ends when both sides have said that they agree, and the next board waits for that.
    const isVisit = this.world.isVisiting && peers.length <= 2
    if (!isVisit) this.holdingChangedAt = this.ports.clock.now()
    this.holdingDue.ensure(
      isVisit ? FRAME_MILLISECONDS : HOLDING_MILLISECONDS * Math.max(1, peers.length / 4),
    )
  }

  /** Says what this member holds without the usual wait, which in a hall is long. */
  hurryHolding(): void {
    this.holdingDue.set(HOLDING_MILLISECONDS)
  }

  /** The room has grown into a hall, or this member has joined one. */
  enterHall(): void {
    this.hall.begin(this.sent)
    this.fade.ensure(LINGER_MILLISECONDS)
  }

  /** Greets a whole hall with one packet. Each member replies by itself. */
  greetHall(): void {
    this.enterHall()
    this.relay(this.numbered({ ...this.standing(), greeting: 'opening' }))
    this.refresh.ensure(this.refreshMilliseconds)
  }

  noteProfile(): void {
    this.refresh.set(HOLDING_MILLISECONDS)
  }

  greet(peer: Peer, greeting: 'opening' | 'reply'): void {
    const { selection, gesture, caret } = this.sent
    const parts = {
      caret: caret ?? undefined,
      selection: [...selection],
      gesture: writeGesture(gesture, null),
    }
    peer.send({
      type: 'presence',
      data: this.numbered({ ...this.standing(), ...(!this.world.isHall() && parts), greeting }),
    })
    this.refresh.ensure(this.refreshMilliseconds)
  }

  receiveSealed(peer: Peer, payload: Uint8Array): void {
    if (!peer.isHeard) return
    const plain = decrypt(this.world.contentKey, ['presence', nameOf(peer.member)], payload)
    // A hall's newcomer sends nothing to each member alone.
    peer.isVerified ||= plain !== null && this.world.isHall()
    if (plain) this.receive(peer, plain)
    else peer.blame(payload)
  }

  receive(peer: Peer, data: Uint8Array): void {
    if (!peer.limits.presenceBytes.take(data.length + 200)) return
    const packet = data.length <= LIMITS.payloadBytes && readPacket(data)
    if (!packet) return peer.blame(data)
    const { profile } = this.of(peer)
    const holding = this.sightings.add(peer, packet, this.ports.clock.now())
    if (packet.roomState !== undefined) this.noteLeader(peer)
    if (this.world.isHall()) this.fade.ensure(LINGER_MILLISECONDS / 4)
    if (packet.greeting === 'opening') this.greet(peer, 'reply')
    this.world.heard(peer, {
      holding,
      isGreeting: !!packet.greeting,
      isRenamed: this.of(peer).profile !== profile,
    })
  }

  forget(peer: Peer): void {
    this.sightings.forget(peer)
    this.followers.delete(peer)
  }

  stop(): void {
    for (const alarm of [this.frame, this.refresh, this.holdingDue, this.fade]) alarm.clear()
    this.hall.stop()
  }

  private get refreshMilliseconds(): number {
    return this.world.isHall() ? this.world.peers().length * HALL_REFRESH_MILLISECONDS : REFRESH_MILLISECONDS
  }

  private noteLeader(peer: Peer): void {
    if (leaderIn(this.of(peer).roomState) !== this.world.self.channel) return void this.followers.delete(peer)
    this.followers.add(peer)
    // A hall is told only the views that someone follows.
    if (this.world.isHall()) this.frame.ensure(0)
  }

  /** In a hall, the end of what someone did may have been sent only to others. */
  private fadeResting(): void {
    const isAnyLeft = this.sightings.fadeBefore(this.ports.clock.now() - LINGER_MILLISECONDS)
    if (isAnyLeft && this.world.isHall()) this.fade.set(LINGER_MILLISECONDS / 4)
    this.world.faded()
  }

  private standing(): Omit<Packet, 'number'> {
    const { cursor, view, gesture } = this.sent
    return {
      profile: this.world.profile(),
      holding: this.world.holding(),
      roomState: this.roomState(),
      view,
      ...(!this.world.isHall() && { cursor, gesture: gesture ? undefined : null }),
    }
  }

  private sendStanding(): void {
    if (this.world.peers().length === 0) return
    this.refresh.set(this.refreshMilliseconds)
    this.broadcast(this.standing(), false)
  }

  private sendHolding(): void {
    const now = this.ports.clock.now()
    const dueAt = Math.min(
      this.holdingChangedAt + HOLDING_MILLISECONDS,
      this.holdingSaidAt + RESTLESS_MILLISECONDS,
    )
    if (dueAt > now) return this.holdingDue.set(dueAt - now)
    this.holdingSaidAt = now
    if (this.world.peers().length > 0) this.broadcast({ holding: this.world.holding() }, false)
  }

  private sendActivity(): void {
    const { activity: now, sent } = this
    this.frame.clear()
    this.sent = now
    this.lastSentAt = this.ports.clock.now()
    if (this.world.isHall()) return this.hall.shareActivity(now)
    const changed = (part: keyof Activity): boolean => now[part] !== sent[part]
    const packet = {
      cursor: changed('cursor') ? now.cursor : undefined,
      view: changed('view') ? now.view : undefined,
      selection: changed('selection') ? [...now.selection] : undefined,
      caret: equalityDeep(now.caret ?? null, sent.caret ?? null) ? undefined : (now.caret ?? null),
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
    if (peers.some((peer) => peer.path === 'relay')) this.relay(packet)
  }

  private relay(packet: Uint8Array, spot?: Spot): void {
    const payload = encrypt(
      this.world.contentKey,
      ['presence', nameOf(this.world.self)],
      packet,
      this.ports.random,
    )
    if (payload.length <= LIMITS.payloadBytes) this.world.toServer({ type: 'presence', payload, spot })
  }

  private numbered(parts: Omit<Packet, 'number'>): Uint8Array {
    return writePacket({ ...parts, number: this.number++ })
  }
}
