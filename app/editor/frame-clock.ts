import type { Cancel, Clock } from '../../signaling/platform/clock'

export type { Cancel }

/** A clock that also knows when the screen is next drawn. It is passed in so that tests need not wait. */
export interface FrameClock extends Clock {
  nextFrame(run: () => void): Cancel
}
