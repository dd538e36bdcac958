import type { ReadableAtom } from 'nanostores'
import { EMPTY_DIGEST } from '../yjs/digest'
import type { Arrival } from './arrival'
import type { InStep } from './holding/in-step'
import type { Keeper } from './holding/keeper'
import type { Peer } from './peers/peer'
import type { Roster } from './peers/roster'
import type { Presence } from './presence/presence'
import type { Holding } from './presence/presence-packet'
import type { CatchUp } from './repair/catch-up'
import type { Replica } from './repair/replica'
import type { Intake } from './server/intake'

interface Parts {
  /** This device. */
  readonly subject: string
  readonly isSaved: ReadableAtom<boolean>
  readonly arrival: Arrival
  readonly catchUp: CatchUp
  readonly inStep: InStep
  readonly intake: Intake
  readonly keeper: Keeper
  readonly presence: Presence
  readonly replica: Replica
  readonly roster: Roster
  isJoined(): boolean
  isOutdated(): boolean
}

/** Works out how far this device has come with the board, and what it tells peers that it holds. */
export class Progress {
  /** It came with nothing, and has not yet caught up or made a change. */
  private isEmptyHanded: boolean
  /** It lacked the board when its present connection began. */
  private isNewcomer: boolean

  constructor(private readonly parts: Parts) {
    this.isNewcomer = !parts.arrival.isWhole
    this.isEmptyHanded = this.isNewcomer && parts.replica.isEmpty
  }

  get isCaughtUp(): boolean {
    return this.parts.catchUp.isDone && this.parts.keeper.isCaughtUp
  }

  /** A newcomer reports nothing at first, so nobody asks it for a half. */
  holding(): Holding {
    const { isNewcomer } = this
    const { replica, isSaved, arrival, isOutdated } = this.parts
    if (this.isEmptyHanded) return { digest: EMPTY_DIGEST, isSaved: false, hasBoard: false, isNewcomer }
    return {
      isNewcomer,
      digest: replica.digest(),
      // A copy that could not be handed on is none to rely on.
      isSaved: isSaved.get() && replica.canHandOnAll(),
      hasBoard: arrival.isWhole && !isOutdated(),
    }
  }

  /** Draws the conclusions from all that has been heard. */
  review(): void {
    const { arrival, catchUp, inStep, intake, keeper, presence, roster, subject, isJoined } = this.parts
    if (!arrival.isWhole && roster.all().some((peer) => this.holdsBoardOf(peer))) this.boardArrived()
    const hasReadServer = isJoined() && keeper.isCaughtUp && !intake.holdsReplay
    if (hasReadServer && catchUp.finish((peer) => this.speaksForHall(peer))) {
      if (roster.isHall) presence.hurryHolding()
      else if (this.isEmptyHanded) presence.noteHolding()
      this.isEmptyHanded = false
    }
    const company = roster.all().filter((peer) => peer.member.subject !== subject && this.holdsBoardOf(peer))
    const hasWitness = company.some((peer) => !presence.of(peer).holding?.isNewcomer)
    inStep.update(isJoined() && this.isCaughtUp && arrival.isWhole, company.length > 0, hasWitness)
  }

  boardArrived(): void {
    const { arrival, keeper, presence, isOutdated } = this.parts
    if (arrival.isWhole || isOutdated()) return
    arrival.received()
    keeper.schedule()
    presence.noteHolding()
  }

  madeChange(): void {
    this.isEmptyHanded = false
  }

  serverLost(): void {
    this.isNewcomer = !this.parts.arrival.isWhole
  }

  /** In a hall everyone reads the log, so one editor with the board has what all have. */
  private speaksForHall(peer: Peer): boolean {
    const { presence, roster, arrival } = this.parts
    const hasBoard = peer.member.role !== 'viewer' && !!presence.of(peer).holding?.hasBoard
    return roster.isHall && arrival.isWhole && hasBoard
  }

  /** Whether a peer says that it has the whole board, and this device holds all of that. */
  private holdsBoardOf(peer: Peer): boolean {
    const { holding } = this.parts.presence.of(peer)
    return !!holding?.hasBoard && this.parts.replica.hasHeld(holding.digest)
  }
}
