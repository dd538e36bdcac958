import { Alarm, type Clock } from '../../signaling/protocol/clock'
import { extentOf } from './digest'
import type { Peer } from './peer'
import type { Replica } from './replica'

const ROUND_MILLISECONDS = 1500
const ANSWER_MILLISECONDS = 10_000
/** While people keep drawing, digests differ only because edits are on their way; this long is no longer chance. */
const MAX_DISAGREEMENT_MILLISECONDS = 20_000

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
  private readonly round: Alarm
  private readonly deadline: Alarm

  constructor(
    private readonly replica: Replica,
    private readonly clock: Clock,
    private readonly onChange: () => void,
    private readonly onStranded: (sound: Uint8Array) => void,
  ) {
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
  }

  progress(peer: Peer): void {
    if (this.asking?.peer === peer) this.deadline.set(ANSWER_MILLISECONDS)
  }

  answered(peer: Peer): void {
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
    // Editors first: one envelope from them replaces a viewer's many.
    const fresh = [...this.standings].filter(([, { isFresh }]) => isFresh)
    fresh.sort(([a], [b]) => Number(a.member.role === 'viewer') - Number(b.member.role === 'viewer'))
    for (const [peer, standing] of fresh) {
      if (standing.digest === this.replica.digest()) standing.isFresh = false
      else if (!this.asking && peer.isReachable) this.ask(peer, standing)
    }
    this.onChange()
  }

  stop(): void {
    this.round.clear()
    this.deadline.clear()
  }

  private compare(): void {
    if (this.standings.size > 0) this.round.set(ROUND_MILLISECONDS)
    const [mine, now] = [this.replica.digest(), this.clock.now()]
    const longestUnsettled = [...this.standings].sort(([, a], [, b]) => a.settledAt - b.settledAt)
    for (const [peer, standing] of longestUnsettled) {
      const both = mine + standing.digest
      const isStill = both === standing.lastRound
      const isNew = both !== standing.lastAsked
      standing.lastRound = both
      const canAsk = !this.asking && peer.isReachable
      if (standing.digest === mine) {
        standing.settledAt = now
        if (canAsk && peer.member.role !== 'viewer' && this.replica.wantsWhole())
          this.ask(peer, standing, true)
      } else if (
        canAsk &&
        ((isNew && (isStill || this.replica.hasGaps)) ||
          now - standing.settledAt > MAX_DISAGREEMENT_MILLISECONDS)
      ) {
        this.ask(peer, standing)
      } else if (canAsk && !isNew && peer.member.role !== 'viewer' && this.replica.wantsWhole()) {
        // Asking brought nothing, so this viewer has something that the editor lacks.
        const sound = standing.lastAskedForWhole === both && this.replica.withoutStranded(standing.digest)
        if (sound) return this.onStranded(sound)
        if (standing.lastAskedForWhole !== both) this.ask(peer, standing, true)
      }
    }
  }

  private ask(peer: Peer, { digest }: Standing, wantsWhole = false): void {
    this.asking = { peer, about: this.replica.digest() + digest, wantsWhole }
    this.deadline.set(ANSWER_MILLISECONDS)
    peer.send({ type: 'ask', have: wantsWhole ? null : extentOf(this.replica.doc) })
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
