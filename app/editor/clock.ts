export type Cancel = () => void

/** Time, passed in so that tests need not wait. */
export interface Clock {
  now(): number
  after(milliseconds: number, run: () => void): Cancel
  nextFrame(run: () => void): Cancel
}
