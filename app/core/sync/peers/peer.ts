import * as v from 'valibot'
import { LIMITS } from '../../../../signaling/protocol/limits'
import type { ClientMessage } from '../../../../signaling/protocol/client-messages'
import type { Member, RelayMode } from '../../../../signaling/protocol/messages'
import { deviceKeyOf, statement } from '../../../../signaling/protocol/proof'
import { isSigned } from '../../../../signaling/protocol/signature'
import { bytes, count, name, pack, unpack } from '../../../../signaling/protocol/wire'
import { decrypt, encrypt } from '../../access/cipher'
import { DirectLink, type LinkState, type Turn } from './direct-link'
import { nameOf, senderFor, type Identity } from '../identity'
import { newPeerLimits, type PeerLimits } from './peer-limits'
import { readMessage, writeMessage, type PeerMessage } from './peer-message'
import { FRAME_BYTES, singleFrame } from './frame'
import type { Pipe, Route } from './pipe'
import type { Ports } from '../ports'

/** The largest message that is taken from a viewer who has not been asked for the board. */
const MAX_UNASKED_BYTES = 4 * 2 ** 20

const SealedSignal = v.object({
  attempt: count,
  // A digest goes ahead of the link, so that a newcomer need not wait for links to those who have nothing new.
  kind: v.picklist(['offer', 'answer', 'candidate', 'digest']),
  data: v.string(),
  signature: v.optional(bytes(64)),
})
type SealedSignal = v.InferOutput<typeof SealedSignal>

export type Path = 'connecting' | Route | 'unreachable'
/** Why a pair is not linked directly. */
export type Obstacle =
  Exclude<LinkState, 'open' | 'trying'> | 'policy' | 'crowded' | 'unable-here' | 'unable-there'

/** This member's standing with the server. */
export interface Terms {
  readonly self: Member
  readonly relay: RelayMode
  readonly iceServers: readonly string[]
}

export interface PeerEvents {
  toServer(message: ClientMessage): void
  pathChanged(peer: Peer): void
  message(peer: Peer, message: PeerMessage, route: Route): void
  digest(peer: Peer, digest: string): void
  progress(peer: Peer): void
  /** Something from a peer could not be read. */
  garbled(): void
}

function obstacleBetween({ self, relay }: Terms, other: Member): Obstacle | null {
  if (relay === 'always') return 'policy'
  if (self.mesh === 'unable') return 'unable-here'
  if (other.mesh === 'unable') return 'unable-there'
  return relay === 'auto' && (self.mesh === 'crowded' || other.mesh === 'crowded') ? 'crowded' : null
}

/** One other member, and the best way to reach them just now. */
export class Peer {
  /** They have themselves confirmed the device and role that the server gave for them. */
  isVerified = false
  /** A message has come from them, and not only signals. */
  hasSpoken = false
  readonly limits: PeerLimits
  private readonly ownName: string
  private isAsked = false
  /** The server lists them, and this member is connected to it. */
  private isListed = false
  private link: DirectLink | null = null

  constructor(
    public member: Member,
    public terms: Terms,
    private readonly pipe: Pipe,
    private readonly identity: Identity,
    private readonly ports: Ports,
    private readonly events: PeerEvents,
  ) {
    this.ownName = nameOf(senderFor(identity))
    this.limits = newPeerLimits(ports.clock)
    pipe.attach({
      route: () => (this.path === 'direct' || this.path === 'relay' ? this.path : null),
      frame: (data, route) => this.sendFrame(data, route),
      message: (data, route) => this.open(route, data),
      maxBytes: () => (this.isAsked || member.role !== 'viewer' ? LIMITS.transferBytes : MAX_UNASKED_BYTES),
      progress: () => events.progress(this),
    })
  }

  get path(): Path {
    if (this.link?.state === 'open') return 'direct'
    if (!this.isListed) return 'unreachable'
    if (this.link?.state === 'trying') return 'connecting'
    return this.terms.relay === 'never' ? 'unreachable' : 'relay'
  }

  get isReachable(): boolean {
    return this.path === 'direct' || this.path === 'relay'
  }

  get isKnownToServer(): boolean {
    return this.isListed
  }

  /** Whether a link still exists. One that has gone quiet may come back without the server. */
  get mayRecover(): boolean {
    return this.link?.isEstablished ?? false
  }

  get obstacle(): Obstacle | null {
    const state = this.link?.state
    return state === 'open' || state === 'trying' ? null : (state ?? obstacleBetween(this.terms, this.member))
  }

  /** No link to them is tried. */
  get isAlwaysRelayed(): boolean {
    return this.link === null
  }

  /** A large message to them is still on its way. */
  get isBusy(): boolean {
    return this.pipe.isBusy
  }

  /** How much of a large message from them has arrived, from 0 to 1. Null if none is on its way. */
  get arrivedShare(): number | null {
    return this.pipe.arrivedShare
  }

  /** They have been asked for what this member lacks, and have yet to answer. */
  get owesAnswer(): boolean {
    return this.isAsked
  }

  /** False for a while after they have sent much nonsense. */
  get isHeard(): boolean {
    return this.limits.nonsense.has()
  }

  /** They, or this member, have joined or rejoined. A link that works is kept. */
  list(member: Member, terms: Terms, turn: Turn): void {
    this.member = member
    this.terms = terms
    this.isListed = true
    if (obstacleBetween(terms, member)) this.closeLink()
    else (this.link ??= this.createLink()).start(turn)
    this.events.pathChanged(this)
  }

  unlist(): void {
    this.isListed = false
    if (this.path !== 'direct') this.pipe.resume()
  }

  /** Goes on with a large message after the path has changed, or may have lost parts of it. */
  resume(): void {
    this.pipe.resume()
  }

  /** Sends a message by the best path. A reply names the route that its question came by, which is known to work. */
  send(message: PeerMessage, route: Path = this.path): void {
    this.isAsked ||= message.type === 'ask'
    if (route === 'direct' || route === 'relay') this.pipe.send(writeMessage(message), route)
  }

  /** Sends over the direct link with no retries, for news that the next packet replaces. */
  sendLossy(message: PeerMessage): void {
    const data = writeMessage(message)
    if (data.length <= FRAME_BYTES) this.link?.send(singleFrame(data), true)
  }

  sendDigest(digest: string): void {
    this.sendSignal({ attempt: 0, kind: 'digest', data: digest })
  }

  receiveFrame(route: Route, data: Uint8Array): void {
    if (route === 'relay') this.link?.stopWaiting()
    if (!this.isHeard) return
    if (!this.pipe.receive(route === 'direct' ? data : this.unseal('message', data), route)) this.blame(data)
  }

  receiveSignal(payload: Uint8Array): void {
    if (!this.isHeard || !this.limits.signals.take()) return
    const signal = unpack(SealedSignal, this.unseal('signal', payload))
    if (!signal) return this.blame(payload)
    const { kind, data, signature } = signal
    if (kind === 'digest') return v.is(name, data) ? this.events.digest(this, data) : this.blame(payload)
    if (kind === 'offer' && !this.limits.offers.take()) return
    // A description names the link's certificate, so its signature proves who is at the other end.
    if (kind !== 'candidate') {
      const signed = statement('description', this.member.channel, this.terms.self.channel, data)
      if (!signature || !isSigned(signed, signature, deviceKeyOf(this.member.subject)))
        return this.blame(payload)
    }
    this.link?.signal({ ...signal, kind })
  }

  /** They sent something that could not be opened or read. */
  blame(nonsense: Uint8Array): void {
    this.limits.nonsense.owe(1 + nonsense.length / FRAME_BYTES)
    this.events.garbled()
  }

  close(): void {
    this.pipe.detach()
    this.unlist()
    this.closeLink()
  }

  private closeLink(): void {
    this.link?.close()
    this.link = null
  }

  private createLink(): DirectLink {
    return new DirectLink(this.limits.frames, () => this.terms.iceServers, this.ports, {
      signal: (signal) => this.sendSignal(signal),
      message: (data) => this.receiveFrame('direct', data),
      changed: () => this.events.pathChanged(this),
    })
  }

  private sendFrame(data: Uint8Array, route: Route): void {
    // A link is encrypted from end to end already, and its sealed and signed offer says who is at each.
    if (route === 'direct') this.link?.send(data)
    else this.events.toServer({ type: 'frame', to: this.member.channel, payload: this.seal('message', data) })
  }

  private sendSignal(signal: SealedSignal): void {
    const to = this.member.channel
    const signature =
      signal.kind === 'offer' || signal.kind === 'answer'
        ? this.identity.device.signer.sign(statement('description', this.terms.self.channel, to, signal.data))
        : undefined
    this.events.toServer({ type: 'signal', to, payload: this.seal('signal', pack({ ...signal, signature })) })
  }

  private seal(purpose: string, plain: Uint8Array): Uint8Array {
    const context = [purpose, this.ownName, this.member.channel]
    return encrypt(this.identity.access.contentKey, context, plain, this.ports.random)
  }

  /** Empty for what they did not seal for this member. */
  private unseal(purpose: string, sealed: Uint8Array): Uint8Array {
    const context = [purpose, nameOf(this.member), this.terms.self.channel]
    const plain = decrypt(this.identity.access.contentKey, context, sealed)
    this.isVerified ||= plain !== null
    return plain ?? new Uint8Array()
  }

  private open(route: Route, data: Uint8Array): void {
    const message = readMessage(data)
    if (!message) return this.blame(data)
    this.hasSpoken = true
    if (message.type === 'answer') {
      this.isAsked = false
      // Nobody answers while sending a large message, so one that is unfinished has been given up.
      this.pipe.dropArriving()
    }
    this.events.message(this, message, route)
  }
}
