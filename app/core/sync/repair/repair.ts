import { Alarm, type Clock } from '../../../../signaling/platform/clock'
import { LIMITS } from '../../../../signaling/protocol/limits'
import type { Peer } from '../peers/peer'
import type { Replica } from './replica'

const ROUND_MILLISECONDS = 1500
const ANSWER_MILLISECONDS = 10_000
/** While people keep drawing, digests differ only because edits are on their way; this long is no longer chance. */
const MAX_DISAGREEMENT_MILLISECONDS = 20_000

const isViewer = (peer: Peer): boolean => peer.member.role === 'viewer'

interface Standing {
  digest: string
  /** They have just become reachable, so a difference is worth asking about at once. */
  isFresh: boolean
  /** Both digests at the last round, and when they were last asked about. */
  lastRound: string
  lastAsked: string
  lastAskedForWhole?: string
  settledAt: number
  wasSilent?: boolean
}

/** Compares digests with peers and fetches what is missing, from one peer at a time so that nothing comes twice. */
export class Repair {
  private readonly standings = new Map<Peer, Standing>()
  private asking: { readonly peer: Peer; readonly about: string; readonly wantsWhole: boolean } | null = null
  private comparedAt: number
  private readonly round: Alarm
  private readonly deadline: Alarm

  constructor(
    private readonly replica: Replica,
    private readonly clock: Clock,
    private readonly onChange: () => void,
    private readonly onStranded: (sound: Uint8Array) => void,
  ) {
    this.comparedAt = clock.now()
    this.round = new Alarm(clock, () => this.compare())
    this.deadline = new Alarm(clock, () => this.abandon())
  }

  hasHeardFrom(peer: Peer): boolean {
    return this.standings.has(peer)
  }

  /** All that the peer had when it became reachable is here. */
  isSettledWith(peer: Peer): boolean {
    return this.standings.get(peer)?.isFresh === false
  }

  heard(peer: Peer, digest: string, isGreeting: boolean): void {
    const standing = this.standings.get(peer) ?? {
      digest,
      isFresh: true,
      lastRound: '',
      lastAsked: '',
      settledAt: this.clock.now(),
    }
    this.standings.set(peer, {
      ...standing,
      digest,
      isFresh: standing.isFresh || (isGreeting && !standing.wasSilent),
    })
    this.round.ensure(ROUND_MILLISECONDS)
    this.askTheFresh()
    // A hidden tab's repeating timers may run only once a minute, but its messages are not held back.
    if (this.clock.now() - this.comparedAt > ROUND_MILLISECONDS * 2) this.compare()
  }

  progress(peer: Peer): void {
    if (this.asking?.peer === peer) this.deadline.set(ANSWER_MILLISECONDS)
  }

  answered(peer: Peer, held: readonly string[]): void {
    const standing = this.standings.get(peer)
    if (this.asking?.peer !== peer || !standing) return
    this.standings.set(peer, {
      ...standing,
      isFresh: false,
      wasSilent: false,
      lastAsked: this.asking.about,
      lastAskedForWhole: this.asking.wantsWhole ? this.asking.about : standing.lastAskedForWhole,
      settledAt: this.clock.now(),
    })
    // In a busy room every greeting has another digest, and asking about each in turn would take seconds.
    for (const other of this.standings.values()) other.isFresh &&= !held.includes(other.digest)
    this.stopAsking()
  }

  forget(peer: Peer): void {
    this.standings.delete(peer)
    if (this.asking?.peer === peer) this.stopAsking()
  }

  /** What was asked over a path that has gone will not be answered. */
  pathLost(peer: Peer): void {
    if (this.asking?.peer === peer) this.stopAsking()
  }

  private askTheFresh(): void {
    for (const standing of this.standings.values())
      standing.isFresh &&= !this.replica.hasHeld(standing.digest)
    const fresh = [...this.standings].filter(([peer, { isFresh }]) => isFresh && peer.path !== 'unreachable')
    // Editors first: one envelope from them replaces a viewer's many.
    const editors = fresh.filter(([peer, { wasSilent }]) => !isViewer(peer) && !wasSilent)
    const next = (editors.length > 0 ? editors : fresh).find(([peer, standing]) =>
      this.canAsk(peer, standing),
    )
    if (next) this.ask(...next)
    this.onChange()
  }

  /** An editor goes ahead of a viewer, who could otherwise keep this member waiting for as long as it liked. */
  private canAsk(peer: Peer, { wasSilent }: Standing): boolean {
    const goesAhead = (other: Peer): boolean => isViewer(other) && !isViewer(peer) && !wasSilent
    return peer.isReachable && (!this.asking || goesAhead(this.asking.peer))
  }

  stop(): void {
    this.round.clear()
    this.deadline.clear()
  }

  private compare(): void {
    if (this.standings.size > 0) this.round.set(ROUND_MILLISECONDS)
    const [mine, now] = [this.replica.digest(), this.clock.now()]
    this.comparedAt = now
    const longestUnsettled = [...this.standings].sort(([, a], [, b]) => a.settledAt - b.settledAt)
    for (const [peer, standing] of longestUnsettled) {
      const both = mine + standing.digest
      const isStill = both === standing.lastRound
      standing.lastRound = both
      if (this.replica.hasHeld(standing.digest)) Object.assign(standing, { settledAt: now, lastAsked: both })
      const isNew = both !== standing.lastAsked
      const canAsk = this.canAsk(peer, standing)
      if (standing.digest === mine) {
        if (canAsk && !isViewer(peer) && this.replica.wantsWhole()) this.ask(peer, standing, true)
      } else if (
        canAsk &&
        ((isNew && (isStill || this.replica.hasGaps)) ||
          now - standing.settledAt > MAX_DISAGREEMENT_MILLISECONDS)
      ) {
        this.ask(peer, standing)
      } else if (canAsk && isStill && !isNew && !isViewer(peer) && this.replica.wantsWhole()) {
        // Asking brought nothing, so this viewer has something that the editor lacks.
        const sound = standing.lastAskedForWhole === both && this.replica.withoutStranded(standing.digest)
        if (sound) return this.onStranded(sound)
        if (standing.lastAskedForWhole !== both) this.ask(peer, standing, true)
      }
    }
  }

  private ask(peer: Peer, { digest, lastAsked }: Standing, wantsWhole = false): void {
    const about = this.replica.digest() + digest
    this.asking = { peer, about, wantsWhole }
    this.deadline.set(ANSWER_MILLISECONDS)
    // A viewer picks envelopes by the whole delete set. A second question about the same difference takes no chances.
    const have = wantsWhole ? null : this.replica.have(isViewer(peer) || about === lastAsked)
    const others = new Set(
      [...this.standings.values()].flatMap((other) => (other.isFresh ? other.digest : [])),
    )
    peer.send({ type: 'ask', have, others: [...others].slice(0, LIMITS.members) })
  }

  /** The silent peer goes to the back of the line, and after a second silence is no longer waited for. */
  private abandon(): void {
    const peer = this.asking?.peer
    const standing = peer && this.standings.get(peer)
    if (peer && standing) {
      this.standings.delete(peer)
      const isFresh = standing.isFresh && !standing.wasSilent
      this.standings.set(peer, { ...standing, isFresh, wasSilent: true, settledAt: this.clock.now() })
    }
    this.stopAsking()
  }

  private stopAsking(): void {
    this.asking = null
    this.deadline.clear()
    this.askTheFresh()
  }
}
