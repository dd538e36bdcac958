import { atom, type ReadableAtom } from 'nanostores'
import { Alarm, type Clock } from '../../signaling/platform/clock'

/** Knows how long nobody has been at the screen. */
export class Idle {
  private readonly wakers: (() => void)[] = []

  constructor(private readonly clock: Clock) {}

  touch(): void {
    for (const wake of this.wakers) wake()
  }

  /** True once this long has passed since the last touch, or since the start. */
  lasting(milliseconds: number): ReadableAtom<boolean> {
    const isIdle = atom(false)
    const alarm = new Alarm(this.clock, () => isIdle.set(true))
    alarm.set(milliseconds)
    this.wakers.push(() => {
      alarm.set(milliseconds)
      isIdle.set(false)
    })
    return isIdle
  }
}
