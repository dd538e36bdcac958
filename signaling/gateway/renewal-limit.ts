import { LIMITS } from '../protocol/limits'

/** A tab renews about twice a lease, so this allows for a device with a dozen tabs on one board. */
const PER_SUBJECT = 30
const PER_ROOM = LIMITS.members * 4
const MAX_WINDOW_MILLISECONDS = 60_000

/** Counts a room's renewals by subject and in all. Addresses play no part, so a class behind one is not penalised. */
export class RenewalLimit {
  private readonly bySubject = new Map<string, number>()
  private total = 0
  private windowEnds = 0

  /** 0 if a renewal may go ahead, else how long to wait. */
  take(subject: string, now: number, leaseMilliseconds: number | null): number {
    if (now >= this.windowEnds) {
      this.bySubject.clear()
      this.total = 0
      this.windowEnds = now + Math.min(leaseMilliseconds ?? Infinity, MAX_WINDOW_MILLISECONDS)
    }
    const used = this.bySubject.get(subject) ?? 0
    if (used >= PER_SUBJECT || this.total >= PER_ROOM) return Math.ceil(this.windowEnds - now)
    this.bySubject.set(subject, used + 1)
    this.total++
    return 0
  }
}
