import * as v from 'valibot'
import type { ClientMessage, Member, RelayMode } from '../../signaling/protocol/messages'
import { deviceKeyOf, statement } from '../../signaling/protocol/proof'
import { isSigned } from '../../signaling/protocol/signature'
import { bytes, count, pack, unpack } from '../../signaling/protocol/wire'
import { decrypt, encrypt } from '../access/cipher'
import { DirectLink, type LinkState, type Signal } from './direct-link'
import { nameOf, senderFor, type Identity } from './identity'
import { FRAME_BYTES, Pipe, singleFrame } from './pipe'
import type { Ports } from './ports'

export const PeerMessage = v.variant('type', [
  v.object({ type: v.literal('envelope'), envelope: bytes() }),
  // `have` is an encoded Yjs snapshot: a state vector and a delete set. With none, the whole board is wanted.
  v.object({ type: v.literal('ask'), have: v.nullable(bytes()) }),
  v.object({ type: v.literal('answer'), envelopes: v.array(bytes()) }),
  v.object({ type: v.literal('presence'), packet: bytes() }),
  v.object({ type: v.literal('extension'), data: bytes() }),
])
export type PeerMessage = v.InferOutput<typeof PeerMessage>

const SealedSignal = v.object({
  attempt: count,
  kind: v.picklist(['offer', 'answer', 'candidate']),
  data: v.string(),
  signature: v.optional(bytes(64)),
})

export type Path = 'connecting' | 'direct' | 'relay' | 'unreachable'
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
  message(peer: Peer, message: PeerMessage): void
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
  private readonly ownName: string
  /** The server lists them, and this member is connected to it. */
  private isListed = false
  private link: DirectLink | null = null
  private readonly pipes: Readonly<Record<'direct' | 'relay', Pipe>>

  constructor(
    public member: Member,
    private terms: Terms,
    private readonly identity: Identity,
    private readonly ports: Ports,
    private readonly events: PeerEvents,
  ) {
    this.ownName = nameOf(senderFor(identity))
    const pipe = (frame: (data: Uint8Array) => void): Pipe =>
      new Pipe(ports.clock, {
        frame,
        message: (sealed) => this.open(sealed),
        progress: () => events.progress(this),
      })
    this.pipes = {
      direct: pipe((data) => this.link?.send(data)),
      relay: pipe((payload) => events.toServer({ type: 'frame', to: member.channel, payload })),
    }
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

  /** A link that has gone quiet is still there, and may come back without the server. */
  get mayRecover(): boolean {
    return this.link?.isEstablished ?? false
  }

  get obstacle(): Obstacle | null {
    const state = this.link?.state
    return state === 'open' || state === 'trying' ? null : (state ?? obstacleBetween(this.terms, this.member))
  }

  /** A large message to them is still on its way. */
  get isBusy(): boolean {
    return this.pipes.direct.isBusy || this.pipes.relay.isBusy
  }

  /** They, or this member, have joined or rejoined. A link that works is kept. */
  list(member: Member, terms: Terms): void {
    this.member = member
    this.terms = terms
    this.isListed = true
    this.pipes.relay.reset()
    if (obstacleBetween(terms, member)) this.closeLink()
    else if (this.link) this.link.dial()
    else this.link = this.createLink()
    this.events.pathChanged(this)
  }

  unlist(): void {
    this.isListed = false
    this.pipes.relay.reset()
  }

  send(message: PeerMessage): void {
    const { path } = this
    if (path !== 'direct' && path !== 'relay') return
    this.pipes[path].send(this.seal('message', pack(message)))
  }

  /** For what the next packet will make up for. */
  sendLossy(message: PeerMessage): void {
    const sealed = this.seal('message', pack(message))
    if (sealed.length <= FRAME_BYTES) this.link?.send(singleFrame(sealed), true)
  }

  receiveFrame(path: 'direct' | 'relay', data: Uint8Array): void {
    if (!this.pipes[path].receive(data)) this.events.garbled()
  }

  receiveSignal(payload: Uint8Array): void {
    const signal = this.unseal('signal', SealedSignal, payload)
    if (!signal) return this.events.garbled()
    // A description names the link's certificate, so its signature proves who is at the other end.
    if (signal.kind !== 'candidate') {
      const signed = statement('description', this.member.channel, this.terms.self.channel, signal.data)
      if (!signal.signature || !isSigned(signed, signal.signature, deviceKeyOf(this.member.subject)))
        return this.events.garbled()
    }
    this.link?.signal(signal)
  }

  close(): void {
    this.unlist()
    this.closeLink()
  }

  private closeLink(): void {
    this.link?.close()
    this.link = null
    this.pipes.direct.reset()
  }

  private createLink(): DirectLink {
    return new DirectLink(this.terms.self.channel < this.member.channel, this.terms.iceServers, this.ports, {
      signal: (signal) => this.sendSignal(signal),
      message: (data) => this.receiveFrame('direct', data),
      changed: () => {
        if (this.link?.state !== 'open') this.pipes.direct.reset()
        this.events.pathChanged(this)
      },
    })
  }

  private sendSignal(signal: Signal): void {
    const to = this.member.channel
    const signed =
      signal.kind !== 'candidate' && statement('description', this.terms.self.channel, to, signal.data)
    const signature = signed ? this.identity.device.signer.sign(signed) : undefined
    this.events.toServer({ type: 'signal', to, payload: this.seal('signal', pack({ ...signal, signature })) })
  }

  private seal(purpose: string, plain: Uint8Array): Uint8Array {
    return encrypt(
      this.identity.access.contentKey,
      [purpose, this.ownName, this.member.channel],
      plain,
      this.ports.random,
    )
  }

  private unseal<Schema extends v.GenericSchema>(
    purpose: string,
    schema: Schema,
    sealed: Uint8Array,
  ): v.InferOutput<Schema> | null {
    const plain = decrypt(
      this.identity.access.contentKey,
      [purpose, nameOf(this.member), this.terms.self.channel],
      sealed,
    )
    this.isVerified ||= plain !== null
    return plain && unpack(schema, plain)
  }

  private open(sealed: Uint8Array): void {
    const message = this.unseal('message', PeerMessage, sealed)
    if (message) this.events.message(this, message)
    else this.events.garbled()
  }
}
