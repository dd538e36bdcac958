import { createNanoEvents, type Unsubscribe } from 'nanoevents'
import { atom, type ReadableAtom } from 'nanostores'
import type * as Y from 'yjs'
import { Alarm } from '../../signaling/protocol/clock'
import type { Of, ServerMessage } from '../../signaling/protocol/messages'
import { isRevokedByOwner, type Revocation } from '../../signaling/protocol/proof'
import type { Activity } from '../board/activity'
import { Connection } from './connection'
import { senderFor, type Identity } from './identity'
import { Peer, type PeerEvents, type PeerMessage } from './peer'
import type { EnvelopeShelf, Ports } from './ports'
import { Presence } from './presence'
import type { Packet, Profile } from './presence-packet'
import { Publisher } from './publisher'
import { Relay } from './relay'
import { Repair } from './repair'
import { Replica } from './replica'
import { Roster } from './roster'
import {
  companionsAmong,
  copiesAmong,
  statusOfPeer,
  syncStateOf,
  type Companion,
  type Status,
} from './status'

/** A member who has said nothing for this long is not waited for. */
const GREETING_MILLISECONDS = 6000

export interface SessionOptions {
  readonly identity: Identity
  readonly doc: Y.Doc
  readonly shelf: EnvelopeShelf
  readonly profile: ReadableAtom<Profile>
  /** Every change so far has reached this device's store. */
  readonly isSaved: ReadableAtom<boolean>
  readonly hasBoard: boolean
  onRevoked(revocation: Revocation): void
  /** A viewer holds changes that the room can never have, and should start again from this update. */
  onStranded(sound: Uint8Array): void
}

/** Carries other traffic, such as pictures, between members. A message can be lost when a path changes. */
export interface Extension {
  /** Does nothing unless the peer is reachable. Messages within one frame go at once; larger ones are paced. */
  send(channel: string, data: Uint8Array): void
  onMessage(listener: (channel: string, data: Uint8Array) => void): Unsubscribe
}

/** One tab's part in one room. It routes messages between the pieces, and says how things stand. */
export class Session {
  readonly channel: string
  readonly connection: Connection
  readonly status: ReadableAtom<Status>
  readonly companions: ReadableAtom<readonly Companion[]>
  readonly extension: Extension = {
    send: (channel, data) => this.roster.get(channel)?.send({ type: 'extension', data }),
    onMessage: (listener) => this.extensionEvents.on('message', listener),
  }
  private readonly extensionEvents = createNanoEvents<{ message(channel: string, data: Uint8Array): void }>()
  private readonly statusAtom
  private readonly companionsAtom = atom<readonly Companion[]>([])
  private readonly replica: Replica
  private readonly relay: Relay
  private readonly roster: Roster
  private readonly presence: Presence
  private readonly repair: Repair
  private readonly patience: Alarm
  /** A viewer has none. */
  private readonly publisher?: Publisher
  private readonly cleanups: (() => void)[]
  /** Those whose board has yet to be compared with this one; null once all have been. */
  private awaited: Set<Peer> | null = new Set()
  private hasBoard: boolean
  private dropped = 0
  private isStopped = false

  constructor(
    private readonly options: SessionOptions,
    ports: Ports,
  ) {
    const { identity, doc, shelf, profile, isSaved } = options
    const { clock } = ports
    const self = senderFor(identity)
    this.channel = self.channel
    this.replica = new Replica(doc, identity.access, shelf, ports.random)
    this.hasBoard = options.hasBoard || !this.replica.isEmpty
    this.connection = new Connection(identity, ports, {
      cursor: () => this.relay.cursor,
      leased: (wasLapsed) => this.leased(wasLapsed),
      message: (message) => this.fromServer(message),
      lost: () => this.serverLost(),
    })
    this.relay = new Relay(
      (message) => this.connection.send(message),
      (envelope) => this.admit(envelope),
    )
    const events: PeerEvents = {
      toServer: (message) => this.connection.send(message),
      pathChanged: (peer) => this.pathChanged(peer),
      message: (peer, message) => this.fromPeer(peer, message),
      progress: (peer) => this.repair.progress(peer),
      garbled: () => this.countDropped(),
    }
    this.roster = new Roster(
      clock,
      (member, terms) => new Peer(member, terms, identity, ports, events),
      (peer) => this.forget(peer),
    )
    this.presence = new Presence(
      {
        contentKey: identity.access.contentKey,
        self,
        peers: () => this.roster.all(),
        profile: () => profile.get(),
        holding: () => ({ digest: this.digest(), isSaved: isSaved.get(), hasBoard: this.hasBoard }),
        toRelay: (payload) => this.connection.send({ type: 'presence', payload }),
        heard: (peer, packet) => this.heard(peer, packet),
      },
      ports,
    )
    this.repair = new Repair(this.replica, clock, () => this.report(), options.onStranded)
    this.patience = new Alarm(clock, () => this.stopWaitingForTheSilent())
    if (identity.access.editor)
      this.publisher = new Publisher(this.replica, this.relay, () => this.roster.all(), clock)
    this.status = this.statusAtom = atom(this.currentStatus())
    this.companions = this.companionsAtom
    doc.on('update', this.changed)
    this.cleanups = [
      () => doc.off('update', this.changed),
      this.connection.state.listen(() => this.report()),
      profile.listen(() => this.presence.noteStanding()),
      isSaved.listen(() => this.presence.noteStanding()),
    ]
  }

  digest(): string {
    return this.replica.digest()
  }

  setActivity(activity: Activity): void {
    if (!this.isStopped) this.presence.setActivity(activity)
  }

  setSigns(read: () => unknown): void {
    if (!this.isStopped) this.presence.setSigns(read)
  }

  stop(): void {
    this.isStopped = true
    for (const cleanup of this.cleanups) cleanup()
    this.connection.stop()
    this.roster.clear()
    for (const part of [this.presence, this.repair, this.publisher]) part?.stop()
    this.patience.clear()
    this.report()
  }

  private get isJoined(): boolean {
    return this.connection.state.get().name === 'joined'
  }

  private readonly changed = (
    update: Uint8Array,
    _origin: unknown,
    _doc: Y.Doc,
    { local }: Y.Transaction,
  ): void => {
    this.replica.noteChange()
    this.presence.noteStanding()
    if (!local) this.hasBoard = true
    // An author sends each update once to each peer, and nobody passes it on.
    if (local) this.publisher?.publish(update, this.isJoined)
    const { copiesElsewhere, hasBoard } = this.statusAtom.get()
    if (copiesElsewhere > 0 || hasBoard !== this.hasBoard)
      this.statusAtom.set({ ...this.statusAtom.get(), copiesElsewhere: 0, hasBoard: this.hasBoard })
  }

  private admit(envelope: Uint8Array): void {
    if (!this.replica.admit(envelope)) this.countDropped()
  }

  private countDropped(): void {
    this.dropped++
    this.report()
  }

  private leased(wasLapsed: boolean): void {
    this.relay.resend()
    if (!wasLapsed) return
    // Whatever else was sent on the expired lease was refused too.
    this.relay.askAgain()
    for (const peer of this.roster.all()) this.pathChanged(peer)
  }

  private welcomed({
    epoch,
    members,
    relay,
    iceServers,
    lingers,
    replay,
  }: Of<ServerMessage, 'welcome'>): void {
    const self = members.find(({ channel }) => channel === this.channel)
    if (!self) return
    this.relay.welcomed(epoch, replay)
    this.roster.welcomed({ self, relay, iceServers }, members)
    this.awaited = new Set(this.roster.all().filter((peer) => peer.isKnownToServer))
    // What was heard before this connection may be stale.
    for (const peer of this.awaited) this.repair.forget(peer)
    this.publisher?.welcomed(lingers)
    this.patience.set(GREETING_MILLISECONDS)
  }

  private serverLost(): void {
    this.awaited = new Set()
    this.roster.serverLost()
  }

  private fromServer(message: ServerMessage): void {
    switch (message.type) {
      case 'welcome':
        return this.welcomed(message)
      case 'joined':
        return this.roster.joined(message.member)
      case 'left':
        return this.roster.left(message.channel)
      case 'signal':
        return this.roster.get(message.from)?.receiveSignal(message.payload)
      case 'frame':
        return this.roster.get(message.from)?.receiveFrame('relay', message.payload)
      case 'presence':
        for (const [from, payload] of message.packets) {
          const peer = this.roster.get(from)
          if (peer && !this.presence.receiveSealed(peer, payload)) this.countDropped()
        }
        return
      case 'entry':
      case 'replay':
        return this.relay.receive(message)
      case 'ack':
        this.relay.receive(message)
        return this.report()
      case 'snapshot-wanted':
        return this.publisher?.offerSnapshot()
      case 'closed':
        // The server alone cannot send members elsewhere.
        if (message.revocation && isRevokedByOwner(this.options.identity.access.room, message.revocation)) {
          this.options.onRevoked(message.revocation)
        }
        return
      default:
    }
  }

  private fromPeer(peer: Peer, message: PeerMessage): void {
    switch (message.type) {
      case 'envelope':
        return this.admit(message.envelope)
      case 'presence':
        return this.presence.receive(peer, message.packet) ? undefined : this.countDropped()
      case 'extension':
        return this.extensionEvents.emit('message', peer.member.channel, message.data)
      case 'answer':
        for (const envelope of message.envelopes) this.admit(envelope)
        return this.repair.answered(peer)
      case 'ask': {
        // An asker repeats itself when an answer is slow, and boards must not pile up behind each other.
        if (peer.isBusy) return
        const envelopes = this.replica.answer(message.have)
        return envelopes ? peer.send({ type: 'answer', envelopes }) : this.countDropped()
      }
    }
  }

  private heard(peer: Peer, { holding, profile, greeting }: Packet): void {
    // Content that arrives says so itself; this is for a board that is still empty.
    this.hasBoard ||= !!holding?.hasBoard && holding.digest === this.digest()
    if (holding) this.repair.heard(peer, holding.digest, greeting !== undefined)
    else if (profile) this.report()
    this.showCompanions()
  }

  private pathChanged(peer: Peer): void {
    if (peer.path !== 'direct') this.repair.pathLost(peer)
    if (peer.isReachable) this.presence.greet(peer, 'opening')
    this.roster.prune()
    this.showCompanions()
    this.report()
  }

  private forget(peer: Peer): void {
    this.presence.forget(peer)
    this.repair.forget(peer)
    this.awaited?.delete(peer)
    this.showCompanions()
    this.report()
  }

  private stopWaitingForTheSilent(): void {
    for (const peer of this.awaited ?? []) if (!this.repair.hasHeardFrom(peer)) this.awaited?.delete(peer)
    this.report()
  }

  private showCompanions(): void {
    this.companionsAtom.set(companionsAmong(this.roster.all(), this.presence))
  }

  private report(): void {
    const isDone = (peer: Peer): boolean => this.repair.isSettledWith(peer) || peer.path === 'unreachable'
    if (this.awaited && this.isJoined && [...this.awaited].every(isDone)) {
      this.awaited = null
      this.publisher?.noteUnlogged()
    }
    this.statusAtom.set(this.currentStatus())
  }

  private currentStatus(): Status {
    const connection = this.connection.state.get()
    const peers = this.roster.all()
    return {
      state: syncStateOf(connection, this.awaited === null),
      connection,
      peers: peers.map((peer) => statusOfPeer(peer, this.presence)),
      copiesElsewhere: copiesAmong(peers, this.presence, this.options.identity.device.subject, () =>
        this.digest(),
      ),
      hasBoard: this.hasBoard,
      dropped: this.dropped,
      lastReceipt: this.relay.lastReceipt,
    }
  }
}
