import type { Clock } from '../platform/clock'

export interface Rate {
  readonly perSecond: number
  readonly burst: number
}

/** A token bucket. */
export class Allowance {
  private left: number
  private at: number

  constructor(
    private readonly rate: Rate,
    private readonly clock: Pick<Clock, 'now'>,
  ) {
    this.left = rate.burst
    this.at = clock.now()
  }

  get isFull(): boolean {
    return this.has(this.rate.burst)
  }

  has(amount = 1): boolean {
    const now = this.clock.now()
    this.left = Math.min(this.rate.burst, this.left + ((now - this.at) * this.rate.perSecond) / 1000)
    this.at = now
    return this.left >= amount
  }

  /** False, and nothing is taken, unless there is enough. */
  take(amount = 1): boolean {
    if (!this.has(amount)) return false
    this.left -= amount
    return true
  }

  /** Takes what has already been used. Gives the milliseconds until any debt is paid off. */
  owe(amount: number): number {
    this.has()
    this.left -= amount
    return Math.max(0, (-this.left * 1000) / this.rate.perSecond)
  }
}
