import type { Clock } from '../platform/clock'
import { Allowance } from '../protocol/allowance'
import { LINGER_MILLISECONDS, type Sight, type Spot } from '../protocol/hall'

const MAX_SHOWN = 10
const BYTES = { perSecond: 12_000, burst: 6000 }
/** What a packet costs on the wire beside its payload. */
const OVERHEAD_BYTES = 20

/** Chooses whose cursors and gestures one member of a hall is sent: a few of those in view, while they keep moving. */
export class Spectator {
  private readonly shown = new Map<string, { rank: number; at: number }>()
  private readonly bytes: Allowance

  constructor(
    public sight: Sight,
    private readonly clock: Clock,
  ) {
    this.bytes = new Allowance(BYTES, clock)
  }

  /** Frees the places of those who have come to rest. */
  dropResting(): void {
    const since = this.clock.now() - LINGER_MILLISECONDS
    for (const [from, { at }] of this.shown) if (at < since) this.shown.delete(from)
  }

  takes(from: string, [x, y, rank]: Spot, bytes: number): boolean {
    const [left, top, right, bottom] = this.sight
    // Someone who leaves the view is sent once more, so that their cursor is seen to go.
    if (x < left || x > right || y < top || y > bottom) return this.shown.delete(from)
    if (!this.shown.has(from) && !this.makeSpace(rank)) return false
    this.shown.set(from, { rank, at: this.clock.now() })
    return this.bytes.take(bytes + OVERHEAD_BYTES)
  }

  private makeSpace(rank: number): boolean {
    if (this.shown.size < MAX_SHOWN) return true
    if (rank > 0)
      for (const [from, other] of this.shown) if (other.rank < rank) return this.shown.delete(from)
    return false
  }
}
