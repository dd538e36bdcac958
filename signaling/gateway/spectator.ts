import type { Clock } from '../platform/clock'
import { Allowance } from '../protocol/allowance'
import { LINGER_MILLISECONDS, type Sight, type Spot } from '../protocol/hall'

const MAX_SHOWN = 10
const CURSOR_BYTES = { perSecond: 12_000, burst: 6000 }
/** Cursors give way when they and what everyone is sent come to more than this. */
const ALL_BYTES = { perSecond: 26_000, burst: 6000 }
/** What a packet costs on the wire beside its payload. */
const OVERHEAD_BYTES = 20

/** Chooses whose cursors and gestures one member of a hall is sent: a few of those in view, while they keep moving. */
export class Spectator {
  private readonly shown = new Map<string, { rank: number; at: number }>()
  private readonly cursorBytes: Allowance
  private readonly allBytes: Allowance

  constructor(
    public sight: Sight,
    private readonly clock: Clock,
  ) {
    this.cursorBytes = new Allowance(CURSOR_BYTES, clock)
    this.allBytes = new Allowance(ALL_BYTES, clock)
  }

  /** Counts something that everyone is sent. The debt is bounded, so that cursors are back soon after a burst. */
  spend(bytes: number): void {
    if (this.allBytes.has(-ALL_BYTES.perSecond)) this.allBytes.owe(Math.min(bytes, ALL_BYTES.perSecond))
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
    const cost = bytes + OVERHEAD_BYTES
    if ((rank === 0 && !this.allBytes.has(cost)) || !this.cursorBytes.take(cost)) return false
    this.spend(cost)
    return true
  }

  private makeSpace(rank: number): boolean {
    if (this.shown.size < MAX_SHOWN) return true
    if (rank > 0)
      for (const [from, other] of this.shown) if (other.rank < rank) return this.shown.delete(from)
    return false
  }
}
