import type { ReadableAtom } from 'nanostores'
import type * as Y from 'yjs'
import { Alarm } from '../../../signaling/platform/clock'
import { HALL_MEMBERS } from '../../../signaling/protocol/hall'
import type { Cursor, Member, Of, ServerMessage } from '../../../signaling/protocol/messages'
import { withKey } from '../access/envelope-layout'
import type { Activity } from '../board/activity'
import { hasLaterFormat } from '../board/document/format'
import { Arrival } from './arrival'
import { Drafts } from './drafts'
import { CatchUp } from './repair/catch-up'
import { Intake } from './server/intake'
import type { Connection } from './server/connection'
import { InStep } from './holding/in-step'
import { Keeper } from './holding/keeper'
import type { Keeping } from './holding/keeping'
import { nameOf, senderFor, type Identity } from './identity'
import { Peer, type PeerEvents } from './peers/peer'
import type { Route } from './peers/pipe'
import { Pipes } from './peers/pipes'
import type { PeerMessage } from './peers/peer-message'
import type { EnvelopeStore, Ports } from './ports'
import { Presence, type News } from './presence/presence'
import type { Profile } from './presence/profile'
import { Progress } from './progress'
import { Publisher } from './server/publisher'
import { Relay } from './server/relay'
import { Repair } from './repair/repair'
import { Replica } from './repair/replica'
import { Reporter, type Stores } from './reporter'
import { Roster } from './peers/roster'
import { admitFrom, answer } from './repair/answer-peer'

/** Past this, relayed pictures wait, so that a peer who asks without end cannot clog the socket. */
const MAX_BACKLOG_BYTES = 2 * 2 ** 20
/** In a hall news comes all the time, and each report goes through all members. */
const HALL_REPORT_MILLISECONDS = 1000

export interface RoomSyncOptions {
  readonly identity: Identity
  readonly doc: Y.Doc
  readonly envelopeStore: EnvelopeStore
  readonly profile: ReadableAtom<Profile>
  /** Every change so far has reached this device's store. */
  readonly isSaved: ReadableAtom<boolean>
  readonly hasBoard: boolean
  readonly keeping: Keeping
  /** An earlier session of this tab met a later format. */
  readonly isOutdated?: boolean
  /** A viewer holds changes that the room can never have, and should start again from this update. */
  onStranded(update: Uint8Array): void
  onError(error: unknown): void
}

/** What a room is handed by its session. */
export interface SessionParts extends Stores {
  readonly connection: Connection
  onExtension(channel: string, data: Uint8Array): void
}

/** Keeps a board in step with the others in its room. It joins the pieces, and routes messages between them. */
export class RoomSync {
  readonly keeper: Keeper
  readonly drafts: Drafts
  private readonly inStep: InStep
  private readonly channel: string
  private readonly connection: Connection
  private readonly replica: Replica
  private readonly relay: Relay
  private readonly intake: Intake
  private readonly reportDue: Alarm
  private readonly pipes: Pipes
  private readonly roster: Roster
  private readonly presence: Presence
  private readonly repair: Repair
  private readonly catchUp: CatchUp
  private readonly reporter: Reporter
  private readonly arrival: Arrival
  /** A viewer has none, and nor has an outdated app. */
  private publisher?: Publisher
  private readonly cleanups: (() => void)[]
  private readonly progress: Progress
  private isOutdated = false

  constructor(
    private readonly options: RoomSyncOptions,
    ports: Ports,
    private readonly session: SessionParts,
  ) {
    const { identity, doc, envelopeStore, profile, isSaved, keeping } = options
    const { clock } = ports
    const self = senderFor(identity)
    const peers = (): readonly Peer[] => this.roster.all()
    const isHall = (): boolean => this.roster.isHall
    this.reportDue = new Alarm(clock, () => this.reportNow())
    this.channel = self.channel
    this.replica = new Replica(doc, identity.access, envelopeStore, ports.random, {
      outdated: () => this.becomeOutdated(),
      dropped: () => this.countDropped(),
    })
    this.arrival = new Arrival(options.hasBoard)
    this.pipes = new Pipes(ports)
    this.connection = session.connection
    this.relay = new Relay(
      (message) => this.connection.send(message),
      (envelopes) => this.replica.admitAll(envelopes),
      clock,
      () => this.doubtServer(),
    )
    this.intake = new Intake(
      identity.access,
      ports,
      (messages) => {
        this.relay.receive(messages)
        if (this.isJoined && messages.some(({ type }) => type !== 'entries')) this.report()
      },
      options.onError,
    )
    const events: PeerEvents = {
      toServer: (message) => this.connection.send(message),
      pathChanged: (peer) => this.pathChanged(peer),
      message: (peer, message, route) => this.fromPeer(peer, message, route),
      digest: (peer, digest) => peer.path === 'connecting' && this.repair.heard(peer, digest, true),
      progress: (peer) => {
        this.repair.progress(peer)
        this.reporter.showProgress()
      },
      garbled: () => this.countDropped(),
    }
    this.roster = new Roster(
      clock,
      (member, terms) => new Peer(member, terms, this.pipes.to(nameOf(member)), identity, ports, events),
      (peer) => this.forget(peer),
    )
    this.presence = new Presence(
      {
        contentKey: identity.access.contentKey,
        self,
        isVisiting: identity.isVisiting,
        peers,
        isHall,
        faded: () => this.reporter.showCompanions(),
        profile: () => profile.get(),
        holding: () => this.progress.holding(),
        toServer: (message) => this.connection.send(message),
        heard: (peer, news) => this.heard(peer, news),
      },
      ports,
    )
    this.keeper = new Keeper(
      {
        keeping,
        access: identity.access,
        replica: this.replica,
        arrival: this.arrival,
        peers,
        send: (message) => this.connection.send(message),
        changed: () => this.holdChanged(),
        progress: () => this.reporter.showProgress(),
        dropped: () => this.countDropped(),
        onError: options.onError,
      },
      ports,
    )
    this.drafts = new Drafts(doc, keeping, identity.access, this.replica, peers)
    this.inStep = new InStep(keeping, this.keeper, clock)
    this.repair = new Repair(
      this.replica,
      clock,
      this.report,
      options.onStranded,
      (peer) => this.keeper.spares(peer),
      {
        isHall,
        isSeated: () => isHall() && this.catchUp.isDone && this.arrival.isWhole,
        chance: () => (ports.random(1)[0] ?? 0) / 256,
      },
    )
    this.catchUp = new CatchUp(this.repair, clock, this.report)
    const { arrival, catchUp, inStep, intake, keeper, presence, replica, roster } = this
    this.progress = new Progress({
      ...{ arrival, catchUp, inStep, intake, keeper, presence, replica, roster, isSaved },
      subject: self.subject,
      isJoined: () => this.isJoined,
      isOutdated: () => this.isOutdated,
    })
    if (identity.access.editor) this.publisher = new Publisher(this.replica, this.relay, this.roster, clock)
    this.reporter = new Reporter(
      session,
      {
        subject: self.subject,
        presence: this.presence,
        connection: () => this.connection.state.get(),
        isCaughtUp: () => this.progress.isCaughtUp,
        keeper: this.keeper,
        isHall,
        isInStep: () => this.inStep.isInStep,
        arrival: this.arrival,
        isOutdated: () => this.isOutdated,
        peers,
        digest: () => this.digest(),
        lastReceipt: () => this.relay.lastReceipt,
      },
      clock,
    )
    this.cleanups = [
      profile.listen(() => this.presence.noteProfile()),
      keeping.stored.record.listen(this.report),
      isSaved.listen(() => this.presence.noteHolding()),
    ]
    if (options.isOutdated || hasLaterFormat(doc)) this.becomeOutdated()
  }

  get cursor(): Cursor | null {
    return this.relay.cursor
  }

  sendExtension(channel: string, data: Uint8Array): void {
    const peer = this.roster.get(channel)
    if (peer?.path === 'direct' || this.connection.backlog < MAX_BACKLOG_BYTES)
      peer?.send({ type: 'extension', data })
  }

  serverLost(): void {
    this.intake.flush()
    this.progress.serverLost()
    this.inStep.serverLost()
    this.keeper.serverLost()
    this.catchUp.stop()
    this.reportDue.clear()
    this.roster.serverLost()
  }

  digest(): string {
    return this.replica.digest()
  }

  setActivity(activity: Activity): void {
    this.presence.setActivity(activity)
  }

  setRoomState(read: () => unknown): void {
    this.presence.setRoomState(read)
  }

  /** Sends the server the latest changes within this call, since the tab may be about to close. */
  flush(): void {
    this.publisher?.flush()
    this.keeper.flush()
    this.inStep.stamp()
  }

  stop(): void {
    this.intake.flush()
    this.publisher?.flush()
    for (const cleanup of this.cleanups) cleanup()
    this.roster.clear()
    this.pipes.close()
    for (const part of [this.presence, this.repair, this.catchUp, this.relay, this.keeper, this.drafts])
      part.stop()
  }

  private get isJoined(): boolean {
    return this.connection.state.get().name === 'joined'
  }

  changed(update: Uint8Array, transaction: Y.Transaction): void {
    this.replica.noteChange(transaction)
    // A later release can also reach the document through the store, from another tab.
    if (hasLaterFormat(this.options.doc)) this.becomeOutdated()
    this.presence.noteHolding()
    if (transaction.local) this.progress.madeChange()
    // An author sends each update once to each peer, and nobody passes it on.
    if (transaction.local) this.publisher?.publish(update, this.isJoined)
    this.keeper.schedule()
    this.reporter.showChange()
  }

  readonly report = (): void => {
    if (this.roster.isHall && this.progress.isCaughtUp) this.reportDue.ensure(HALL_REPORT_MILLISECONDS)
    else if (this.roster.isHall) this.reportDue.ensure(0)
    else this.reportNow()
  }

  private reportNow(): void {
    this.reportDue.clear()
    this.progress.review()
    this.reporter.showStatus()
  }

  private isOtherDevice({ member }: Peer): boolean {
    return member.subject !== this.options.identity.device.subject
  }

  /** The server may have given the board, or turned out not to have it. */
  private holdChanged(): void {
    if (this.arrival.isWhole !== this.session.status.get().hasBoard) this.presence.noteHolding()
    this.repair.askNextAwaited()
  }

  /** Stops sending and fetching changes. This app would write over, or pass on wrongly, what it cannot read. */
  private becomeOutdated(): void {
    if (this.isOutdated) return
    this.isOutdated = true
    for (const part of [this.keeper, this.repair]) part.stop()
    this.publisher = undefined
    this.report()
  }

  /** Checks that the server still answers. When a router changes its address, or Wi-Fi dies, a dead socket looks open. */
  private doubtServer(): void {
    if (this.connection.backlog === 0) this.connection.check()
  }

  private countDropped(): void {
    this.reporter.dropped++
    this.report()
  }

  leased(wasLapsed: boolean): void {
    this.relay.resend()
    if (!wasLapsed) return
    // Whatever else was sent on the expired lease was refused too.
    this.relay.askAgain()
    this.keeper.leaseLapsed()
    for (const peer of this.roster.all()) this.pathChanged(peer)
    if (this.roster.isHall) this.presence.greetHall()
  }

  private welcomed(welcome: Of<ServerMessage, 'welcome'>): void {
    const { members, relay, iceServers } = welcome
    const self = members.find(({ channel }) => channel === this.channel)
    if (!self) return
    // First, while the board still has the digest that the held copy may know it by.
    if (!this.isOutdated) this.keeper.welcomed(welcome.held)
    this.relay.welcomed(welcome.epoch)
    this.intake.receive({ type: 'replay', ...welcome.replay }, members.length > HALL_MEMBERS)
    this.roster.welcomed({ self, relay, iceServers }, members)
    this.catchUp.begin(this.roster.all().filter((peer) => peer.isKnownToServer))
    this.publisher?.countReaders()
    if (this.roster.isHall) this.presence.greetHall()
  }

  private joined(member: Member): void {
    const wasHall = this.roster.isHall
    this.roster.joined(member)
    if (this.roster.isHall && !wasHall) this.presence.enterHall()
  }

  fromServer(message: ServerMessage): void {
    switch (message.type) {
      case 'welcome':
        return this.welcomed(message)
      case 'joined':
        return this.joined(message.member)
      case 'left':
        return this.roster.left(message.channel)
      case 'ice':
        return this.roster.renewIceServers(message.iceServers)
      case 'signal':
        return this.roster.get(message.from)?.receiveSignal(message.payload)
      case 'frame':
        return this.roster.get(message.from)?.receiveFrame('relay', message.payload)
      case 'presence':
        for (const [from, payload] of message.packets) {
          const peer = this.roster.get(from)
          if (peer) this.presence.receiveSealed(peer, payload)
        }
        return this.reporter.showCompanions()
      case 'entries':
      case 'replay':
      case 'ack':
        return this.intake.receive(message, this.roster.isHall)
      case 'held':
      case 'held-pictures':
      case 'held-answer':
        return this.keeper.receive(message)
      default:
    }
  }

  private fromPeer(peer: Peer, message: PeerMessage, route: Route): void {
    // Before any answer, since becoming shared erases what was deleted.
    if (this.isOtherDevice(peer)) this.options.keeping.mark()
    switch (message.type) {
      case 'change': {
        const { editor } = this.options.identity.access
        if (!editor) return peer.blame(message.data)
        return this.fromPeer(peer, { type: 'envelope', data: withKey(editor, message.data) }, route)
      }
      case 'envelope':
        admitFrom(peer, [message.data], this.replica)
        return this.reporter.showProgress()
      case 'presence':
        this.presence.receive(peer, message.data)
        return this.reporter.showCompanions()
      case 'extension':
        return this.session.onExtension(peer.member.channel, message.data)
      case 'answer':
        if (admitFrom(peer, message.envelopes, this.replica) && message.isWhole) this.progress.boardArrived()
        this.repair.answered(peer, message.held)
        return this.report()
      case 'draft':
        return this.drafts.heard(peer, message.data)
      case 'unclear':
        return this.repair.unclear(peer)
      case 'ask':
        if (this.isOutdated)
          return peer.send({ type: 'answer', envelopes: [], held: [], isWhole: false }, route)
        return this.asked(peer, () => answer(peer, message, route, this.replica, this.arrival.isWhole))
    }
  }

  private asked(peer: Peer, reply: () => void): void {
    const isNewcomer = this.presence.of(peer).holding?.hasBoard === false
    if (!isNewcomer || !this.keeper.putOff(peer, reply)) reply()
  }

  private heard(peer: Peer, { holding, isGreeting, isRenamed }: News): void {
    if (this.isOtherDevice(peer)) this.options.keeping.mark()
    if (holding) this.repair.heard(peer, holding.digest, isGreeting)
    else if (isRenamed) this.report()
  }

  private pathChanged(peer: Peer): void {
    if (peer.obstacle === 'silent') this.doubtServer()
    if (peer.path !== 'direct') this.repair.pathLost(peer)
    // Whoever joins a hall greets all who are there at once.
    const isGreeted = this.roster.isHall && peer.isAlwaysRelayed
    if (peer.isReachable && !isGreeted) this.presence.greet(peer, 'opening')
    else if (peer.path === 'connecting') peer.sendDigest(this.progress.holding().digest)
    this.drafts.greet(peer)
    peer.resume()
    if (!peer.isKnownToServer) this.roster.prune()
    this.reporter.showCompanions()
    this.report()
  }

  private forget(peer: Peer): void {
    this.pipes.prune()
    for (const part of [this.presence, this.repair, this.catchUp, this.drafts]) part.forget(peer)
    this.keeper.schedule()
    this.reporter.showCompanions()
    this.report()
  }
}
