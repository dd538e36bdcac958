import { Alarm, type Clock } from '../../../../signaling/platform/clock'
import { LIMITS } from '../../../../signaling/protocol/limits'
import type { Peer } from '../peers/peer'
import type { Replica } from './replica'
import { Standing, type Question } from './standing'

const ROUND_MILLISECONDS = 1500
const HALL_ROUND_MILLISECONDS = 6000
const ANSWER_MILLISECONDS = 10_000

const isViewer = (peer: Peer): boolean => peer.member.role === 'viewer'

/** How a member takes part in a hall, where digests are old and nearly always differ by changes on their way. */
interface Hall {
  isHall(): boolean
  /** It has caught up, so the log brings the rest and a greeting is no reason to ask. */
  isSeated(): boolean
  /** A random number from 0 to 1. */
  chance(): number
}

type State =
  | { readonly name: 'idle' }
  | { readonly name: 'asking'; readonly peer: Peer; readonly question: Question; readonly isExact: boolean }
  /** The answer to an earlier question is still arriving. It may be stale by now, so it settles nothing. */
  | { readonly name: 'resuming'; readonly peer: Peer }
  | { readonly name: 'stopped' }

/** Compares digests with peers and fetches what is missing, from one peer at a time so that nothing comes twice. */
export class Repair {
  private state: State = { name: 'idle' }
  /** In the order in which peers are asked. */
  private readonly standings = new Map<Peer, Standing>()
  private comparedAt: number
  private readonly round: Alarm
  private readonly deadline: Alarm

  constructor(
    private readonly replica: Replica,
    private readonly clock: Clock,
    private readonly onChange: () => void,
    private readonly onStranded: (update: Uint8Array) => void,
    /** What this peer would give is coming from the server. */
    private readonly isSpared: (peer: Peer) => boolean,
    private readonly hall: Hall,
  ) {
    this.comparedAt = clock.now()
    this.round = new Alarm(clock, () => this.compare())
    this.deadline = new Alarm(clock, () => this.timedOut())
  }

  hasHeardFrom(peer: Peer): boolean {
    return this.standings.has(peer)
  }

  /** All that the peer had when it became reachable is here, or it is no longer waited for. */
  isSettledWith(peer: Peer): boolean {
    return this.standings.get(peer)?.isAwaited === false
  }

  /** A peer has said what it holds. A greeting is the first that it says over a new path. */
  heard(peer: Peer, digest: string, isGreeting: boolean): void {
    if (this.state.name === 'stopped') return
    const standing = this.standings.get(peer) ?? new Standing(digest, this.clock.now())
    this.standings.set(peer, standing)
    standing.digest = digest
    if (isGreeting) standing.on('greeted')
    this.round.ensure(this.roundMilliseconds)
    if (this.hall.isSeated()) {
      standing.on('covered')
      this.onChange()
    } else this.askNextAwaited()
    // A hidden tab's repeating timers may run only once a minute, but its messages are not held back.
    if (this.clock.now() - this.comparedAt > this.roundMilliseconds * 2) this.compare()
  }

  /** Part of a peer's answer has arrived, so it gets more time. */
  progress(peer: Peer): void {
    if (this.isWaitingFor(peer)) this.deadline.set(ANSWER_MILLISECONDS)
  }

  /** `held` are other peers' digests that the answer covers too. */
  answered(peer: Peer, held: readonly string[]): void {
    if (!this.isWaitingFor(peer)) return
    if (this.state.name !== 'asking') return this.becomeIdle()
    this.standings.get(peer)?.answered(this.state.question, this.clock.now())
    // In a busy room every greeting has another digest, and asking about each in turn would take seconds.
    for (const other of this.standings.values()) if (held.includes(other.digest)) other.on('covered')
    this.becomeIdle()
  }

  /** The peer could not tell from the short form what is missing, so it is asked once more in full. */
  unclear(peer: Peer): void {
    const { state } = this
    const standing = this.standings.get(peer)
    if (state.name === 'asking' && state.peer === peer && !state.isExact && standing)
      this.ask(peer, standing, state.question.wants, true)
  }

  forget(peer: Peer): void {
    this.standings.delete(peer)
    this.pathLost(peer)
  }

  /** Gives up a question to this peer, since one that went over a lost path will not be answered. */
  pathLost(peer: Peer): void {
    if (this.isWaitingFor(peer)) this.becomeIdle()
  }

  stop(): void {
    this.state = { name: 'stopped' }
    this.round.clear()
    this.deadline.clear()
  }

  private get roundMilliseconds(): number {
    return this.hall.isHall() ? HALL_ROUND_MILLISECONDS : ROUND_MILLISECONDS
  }

  private isWaitingFor(peer: Peer): boolean {
    return 'peer' in this.state && this.state.peer === peer
  }

  /** One question is open at a time. An editor displaces a viewer, who could otherwise stall this member at will. */
  private canAsk(peer: Peer, { isResponsive }: Standing): boolean {
    const { state } = this
    if (!peer.isReachable || state.name === 'stopped' || this.isSpared(peer)) return false
    return state.name === 'idle' || (isViewer(state.peer) && !isViewer(peer) && isResponsive)
  }

  askNextAwaited(): void {
    const { state } = this
    // A peer that gives the board to the server instead does not answer.
    if (state.name === 'asking' && this.isSpared(state.peer) && state.peer.arrivedShare === null)
      return this.becomeIdle()
    for (const standing of this.standings.values())
      if (standing.isAwaited && (this.hall.isSeated() || this.replica.hasHeld(standing.digest)))
        standing.on('covered')
    const awaited = [...this.standings].filter(
      ([peer, { isAwaited }]) => isAwaited && peer.path !== 'unreachable',
    )
    // Editors first: one envelope from them replaces a viewer's many.
    const editors = awaited.filter(([peer, { isResponsive }]) => !isViewer(peer) && isResponsive)
    const askable = (editors.length > 0 ? editors : awaited).filter((entry) => this.canAsk(...entry))
    const next = askable.find(([peer]) => peer.arrivedShare !== null) ?? askable[0]
    // After a reset a viewer has nothing that it could hand on, and the editor may soon be gone.
    if (next) this.ask(...next, isViewer(next[0]) || this.replica.canHandOnAll() ? 'changes' : 'whole')
    this.onChange()
  }

  /** One round: looks at each peer's digest, starting with the one that has differed for longest. */
  private compare(): void {
    if (this.standings.size > 0) this.round.set(this.roundMilliseconds)
    const { replica } = this
    const [digest, now] = [replica.digest(), this.clock.now()]
    this.comparedAt = now
    const line = [...this.standings].sort(([, a], [, b]) => a.settledAt - b.settledAt)
    // A whole hall would ask the same peer, so each member starts at a place of its own.
    if (this.hall.isHall()) line.push(...line.splice(0, Math.floor(this.hall.chance() * line.length)))
    for (const [peer, standing] of line) {
      standing.beginRound(digest, replica.hasHeld(standing.digest), now)
      if (!this.canAsk(peer, standing)) continue
      const wantsWhole = (): boolean => !isViewer(peer) && replica.wantsWhole()
      const step = standing.nextStep({ digest, hasGaps: replica.hasGaps, wantsWhole }, now)
      if (step === 'changes' || step === 'whole') this.ask(peer, standing, step)
      const remainder = step === 'drop-stranded' && replica.withoutStranded(standing.digest)
      if (remainder) return this.onStranded(remainder)
    }
  }

  private ask(peer: Peer, standing: Standing, wants: Question['wants'], isExact = false): void {
    const pair = this.replica.digest() + standing.digest
    this.state =
      peer.arrivedShare === null
        ? { name: 'asking', peer, question: { wants, pair }, isExact }
        : { name: 'resuming', peer }
    this.deadline.set(ANSWER_MILLISECONDS)
    const have =
      wants === 'whole'
        ? this.replica.haveForReplacing()
        : this.replica.have(isExact || this.state.name === 'resuming')
    const others = new Set(
      [...this.standings.values()].flatMap((other) => (other.isAwaited ? other.digest : [])),
    )
    peer.send({ type: 'ask', have, others: [...others].slice(0, LIMITS.members) })
  }

  /** Sends the peer that did not answer to the back of the line. */
  private timedOut(): void {
    if (!('peer' in this.state)) return
    const { peer } = this.state
    const standing = this.standings.get(peer)
    standing?.timedOut(this.clock.now())
    if (standing && this.standings.delete(peer)) this.standings.set(peer, standing)
    this.becomeIdle()
  }

  private becomeIdle(): void {
    this.state = { name: 'idle' }
    this.deadline.clear()
    this.askNextAwaited()
  }
}
