import type { Cancel } from '../../../../signaling/platform/clock'
import type { ClientMessage } from '../../../../signaling/protocol/client-messages'
import {
  isSwitchedOff,
  NOTHING_HELD,
  type HeldSummary,
  type HeldWelcome,
} from '../../../../signaling/protocol/holding'
import type { Of, ServerMessage } from '../../../../signaling/protocol/messages'
import type { Access } from '../../access/keys'
import type { Arrival } from '../arrival'
import type { Peer } from '../peers/peer'
import type { Ports } from '../ports'
import type { Replica } from '../repair/replica'
import type { Hold } from '../status'
import { Askers } from './askers'
import { Errand } from './errand'
import { HeldLine } from './held-line'
import { HeldLog } from './held-log'
import { HeldPictures } from './held-pictures'
import type { Keeping } from './keeping'
import { readTurn, writeTurn } from './switch'

const BATCH_MILLISECONDS = 1500
/** While another editor has the changes too, there is less hurry. */
const SHARED_BATCH_MILLISECONDS = 3000
/** How long others leave the work to whoever gave last. Each waits up to half as long again, so that one goes first. */
const STAND_IN_MILLISECONDS = 5000

interface Parts {
  readonly keeping: Keeping
  readonly access: Access
  readonly replica: Replica
  readonly arrival: Arrival
  peers(): readonly Peer[]
  send(message: ClientMessage): void
  /** The state of holding has changed, or only how far a read has come. */
  changed(): void
  progress(): void
  dropped(): void
  onError(error: unknown): void
}

/**
 * Keeps the server's copy of a shared board and this device's in step. Whoever gave last goes on giving everyone's
 * changes, so that they go up once, and another member stands in when that stops.
 */
export class Keeper {
  /** What the server said on this connection: null while there is none, and undefined if it relays nothing. */
  terms: HeldWelcome | null | undefined = null
  /** All that was held when this connection began is here. */
  private hasRead = false
  private isUrgent = false
  /** The server last said that it keeps no board beyond a visit. */
  private isUnavailable = false
  private hasTidied = false
  private readonly askers: Askers
  private readonly line: HeldLine
  private readonly log: HeldLog
  private readonly pictures: HeldPictures
  private readonly changes: Errand
  private readonly giving: Errand
  private readonly fetching: Errand
  private readonly cleanups: Cancel[]

  constructor(
    private readonly parts: Parts,
    private readonly ports: Pick<Ports, 'clock' | 'random'>,
  ) {
    const { keeping, access, replica, onError } = parts
    const { blobs } = keeping.stored
    this.line = new HeldLine(parts.send, ports.clock)
    this.log = new HeldLog(this.line, replica, access, parts, () => this.isOff)
    this.askers = new Askers(replica.doc)
    this.pictures = new HeldPictures(this.line, blobs, access, ports.random)
    this.changes = new Errand(ports.clock, () => this.exchangeChanges(), onError)
    this.giving = new Errand(ports.clock, () => this.givePictures(), onError)
    this.fetching = new Errand(ports.clock, () => this.fetchPictures(), onError)
    this.cleanups = [
      keeping.isShared.listen(() => this.hurry()),
      blobs.tally.missing.listen(() => this.picturesChanged()),
    ]
  }

  get state(): Hold {
    const { terms, log, pictures, parts } = this
    if (!parts.keeping.isShared.get()) return { name: 'private' }
    if (terms === undefined || this.isUnavailable) return { name: 'unavailable' }
    if (isSwitchedOff(this.turn)) return { name: 'off' }
    if (!terms || !this.hasRead) return { name: 'unknown' }
    const { length } = pictures.toGive
    const owesChanges = !log.isCovered || log.summary.isPassing || (this.canVouch && !log.summary.isWhole)
    const owesPictures = length > 0 && !!this.copy
    const refusal = (owesChanges && this.changes.noSpace) || (owesPictures && this.giving.noSpace)
    if (refusal) return { name: refusal.name }
    if (owesChanges || owesPictures) return { name: 'sending', pictures: length }
    if (!log.summary.isWhole) return { name: 'incomplete' }
    return { name: 'held', milliseconds: terms.milliseconds, missingPictures: pictures.unheldCount }
  }

  /** Names the copy that the server holds, if it holds one that will last. */
  get copy(): string | null {
    return this.terms && !this.log.summary.isPassing ? this.log.summary.copy : null
  }

  get isCaughtUp(): boolean {
    return !this.terms || this.hasRead
  }

  get hasReadOthers(): boolean {
    return this.log.hasReadOthers
  }

  /** How many percent of the board have come from the server, or have reached it on their way here. */
  get progress(): number | null {
    const { progress, summary } = this.log
    if (progress !== null) return Math.floor(progress * 100)
    return this.parts.peers().some((peer) => this.spares(peer)) ? summary.filling : null
  }

  get picturesComing(): number {
    return this.terms ? this.pictures.toFetch.length : 0
  }

  /** Whether a newcomer should leave a peer alone, because the board is coming from the server. */
  spares(peer: Peer): boolean {
    const { isWhole, filling } = this.log.summary
    if (!this.terms || this.parts.arrival.hasBoard) return false
    return isWhole ? !this.log.isRead : !this.hasRead || (filling !== null && peer.path === 'relay')
  }

  /**
   * Puts off the answer to a relayed newcomer, who will get the board from the server if it can be given there.
   * False if the answer should go now.
   */
  putOff(peer: Peer, answer: () => void): boolean {
    const { access, arrival } = this.parts
    const canGive = this.terms && access.editor && arrival.isWhole && !this.changes.noSpace
    if (!canGive || peer.path !== 'relay' || this.log.summary.isWhole) return false
    if (!this.askers.add(peer.member.channel, answer)) return false
    this.changes.now()
    return true
  }

  welcomed(terms: HeldWelcome | undefined): void {
    this.terms = terms
    this.isUnavailable = terms?.milliseconds === 0
    this.hasTidied = false
    this.line.reset(!!terms)
    this.pictures.reset(terms?.pictures ?? [])
    this.log.heard(terms?.summary ?? NOTHING_HELD)
    this.hasRead = !this.log.summary.copy
    if (this.parts.arrival.hasBoard) this.hurry()
    else this.changes.now()
  }

  receive(message: Of<ServerMessage, 'held' | 'held-pictures' | 'held-answer'>): void {
    if (!this.terms) return
    if (message.type === 'held-answer') return this.line.answered(message)
    if (message.type === 'held') return this.heard(message)
    this.pictures.heard(message.added, message.removed)
    this.picturesChanged()
  }

  /** What was asked on a lease that had expired will not be answered. */
  leaseLapsed(): void {
    this.line.reset(!!this.terms)
    this.changes.now()
  }

  serverLost(): void {
    this.terms &&= null
    this.line.reset(false)
  }

  /** The board has changed, or who is there to give it has. */
  schedule(): void {
    if (this.isWanted) this.changes.ensure(this.wait())
    else if (this.terms && (!this.log.isRead || this.owesTurn)) this.changes.ensure(BATCH_MILLISECONDS)
  }

  /** Gives what is not yet held without waiting for a batch or for anyone else, even if there was no space before. */
  hurry(): void {
    this.isUrgent = true
    this.changes.noSpace = this.giving.noSpace = null
    this.changes.now()
    this.parts.changed()
  }

  /** Sends the latest changes within this call, since the tab may be about to close. */
  flush(): void {
    if (this.isWanted && this.hasRead && !this.changes.noSpace)
      void this.log.flush(this.parts.arrival.isWhole)?.then(this.parts.changed)
  }

  /** The owner's switch. */
  allow(isAllowed: boolean): void {
    if (!this.parts.access.owner || isAllowed !== isSwitchedOff(this.turn)) return
    writeTurn(this.parts.keeping.board, this.turn + 1)
    this.hurry()
  }

  stop(): void {
    this.serverLost()
    for (const errand of [this.changes, this.giving, this.fetching]) errand.stop()
    for (const cleanup of this.cleanups) cleanup()
  }

  private get turn(): number {
    return Math.max(readTurn(this.parts.replica.doc), this.log.summary.turn)
  }

  private get owesTurn(): boolean {
    return !!this.parts.access.owner && this.turn > this.log.summary.turn
  }

  private get isOff(): boolean {
    return this.isUnavailable || isSwitchedOff(this.turn)
  }

  /** A passing copy's giver keeps it up to date, or it would hand out what has been deleted for good. */
  private get isWanted(): boolean {
    const isAllowed = !this.isOff || (!!this.log.summary.isPassing && this.log.isLastGiver)
    return !!this.terms && this.parts.keeping.isShared.get() && isAllowed
  }

  /** Someone else's passing copy is nothing to a device that has the board, and reading it would be a download. */
  private get isBystander(): boolean {
    return this.isOff && !!this.log.summary.isPassing && this.parts.arrival.isWhole && !this.log.isLastGiver
  }

  /** This device can give the server the whole board. */
  private get canVouch(): boolean {
    const { arrival, access, replica } = this.parts
    return arrival.isWhole && (!!access.editor || (!replica.isEmpty && replica.canHandOnAll()))
  }

  private get isWithEditor(): boolean {
    return this.parts.peers().some(({ member, path }) => member.role !== 'viewer' && path !== 'unreachable')
  }

  private wait(): number {
    if (!this.isWithEditor) return BATCH_MILLISECONDS
    // The news of its own batch comes before the answer that makes it the last giver.
    if (this.log.isLastGiver || this.log.giving > 0) return SHARED_BATCH_MILLISECONDS
    return STAND_IN_MILLISECONDS * (1 + (this.ports.random(1)[0] ?? 0) / 512)
  }

  private heard(summary: HeldSummary): void {
    const { log, parts } = this
    const before = log.summary
    if (before.copy !== summary.copy) this.pictures.reset([])
    if (before.erasure !== summary.erasure) this.hasTidied = false
    log.heard(summary)
    const isOnlySource = !parts.arrival.hasBoard || parts.peers().length === 0
    if ((isOnlySource && !log.isRead && log.giving === 0) || before.turn !== summary.turn) this.changes.now()
    // An editor is seeing to it.
    else if (summary.state && summary.head > before.head) this.changes.set(this.wait())
    else this.schedule()
    this.picturesChanged()
  }

  private picturesChanged(): void {
    if (!this.terms) return
    if (this.pictures.toFetch.length > 0) this.fetching.now()
    if (this.pictures.toGive.length > 0) this.giving.ensure(this.wait())
    this.parts.changed()
  }

  private async exchangeChanges(): Promise<void> {
    const { terms, log, parts, isUrgent } = this
    const answers = this.askers.take()
    if (!terms) return
    if (!this.isBystander && !(await log.read())) this.changes.ensure(BATCH_MILLISECONDS)
    else if (terms === this.terms) {
      this.isUrgent = false
      this.noteRead()
      if (this.owesTurn) this.line.send({ type: 'held-switch', turn: this.turn })
      await this.giveChanges(isUrgent, answers.length > 0)
    }
    const isServed = log.summary.isWhole || log.summary.filling !== null
    if (terms === this.terms && !isServed) for (const answer of answers) answer()
    parts.changed()
  }

  private noteRead(): void {
    const { log } = this
    const { keeping, arrival, replica, peers } = this.parts
    this.hasRead = true
    // The server's word alone must not make a private board leave this device.
    if (log.hasReadOthers) keeping.mark()
    // With others here, a gap is more likely a change that is on its way.
    const isShort = log.isFlawed || (replica.hasGaps && peers().length === 0)
    if (log.summary.copy) arrival.readHeld({ isWhole: log.summary.isWhole, isShort })
    this.picturesChanged()
  }

  private async giveChanges(isUrgent: boolean, isAskedFor: boolean): Promise<void> {
    const { log, parts } = this
    if (this.isBystander || (!this.isWanted && !isAskedFor)) return
    // The end of someone else's large envelope is announced, and so is an editor's leaving.
    if (log.summary.filling !== null || (!parts.access.editor && this.isWithEditor)) return
    if (this.changes.mustRest()) return
    const problem = await log.give(parts.arrival.isWhole)
    if (problem) return this.changes.failed(problem)
    this.changes.noSpace = null
    // Deleting a picture may have made space for another.
    if ((!this.hasTidied || this.giving.noSpace) && this.tidy()) this.giving.noSpace = null
    if (!log.isCovered || !log.isRead) this.changes.set(this.wait())
    if (isUrgent || log.isLastGiver || !this.isWithEditor) this.giving.now()
  }

  private async givePictures(): Promise<void> {
    if (!this.isWanted || this.isOff || this.giving.mustRest()) return
    const problem = await this.pictures.giveAll(() => (this.parts.changed(), this.isWanted && !!this.copy))
    if (problem) this.giving.failed(problem)
    else this.giving.noSpace = null
    this.parts.changed()
  }

  private async fetchPictures(): Promise<void> {
    const problem = await this.pictures.fetchAll(() => (this.parts.changed(), !!this.terms))
    if (problem) this.fetching.failed(problem)
  }

  /** Frees the space of pictures that were deleted. Only an editor who has all that is held knows which those are. */
  private tidy(): boolean {
    const { log, copy, parts } = this
    if (!copy || !parts.access.editor || !parts.arrival.isWhole || !log.isRead || parts.replica.hasGaps)
      return false
    this.hasTidied = true
    return this.pictures.tidy(copy, log.summary.head)
  }
}
