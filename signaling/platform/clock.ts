export type Cancel = () => void

/** Time in milliseconds from an arbitrary start. Nothing depends on the date, which may be years off. */
export interface Clock {
  now(): number
  after(milliseconds: number, run: () => void): Cancel
}

export const systemClock: Clock = {
  now: () => performance.now(),
  after(milliseconds, run) {
    const timer = setTimeout(run, milliseconds)
    return () => clearTimeout(timer)
  },
}

/** One pending call at most. */
export class Alarm {
  private cancel: Cancel | null = null

  constructor(
    private readonly clock: Clock,
    private readonly ring: () => void,
  ) {}

  get isSet(): boolean {
    return this.cancel !== null
  }

  /** Starts the wait afresh. */
  set(milliseconds: number): void {
    this.clear()
    this.cancel = this.clock.after(milliseconds, () => {
      this.cancel = null
      this.ring()
    })
  }

  /** Starts the wait, unless one is running. */
  ensure(milliseconds: number): void {
    if (!this.cancel) this.set(milliseconds)
  }

  clear(): void {
    this.cancel?.()
    this.cancel = null
  }
}

export type RandomBytes = (length: number) => Uint8Array
