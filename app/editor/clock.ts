import type { Cancel, Clock as Timers } from '../../signaling/protocol/clock'

export type { Cancel }

/** Time, passed in so that tests need not wait. */
export interface Clock extends Timers {
  nextFrame(run: () => void): Cancel
}
