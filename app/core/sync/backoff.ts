import type { RandomBytes } from '../../../signaling/platform/clock'

export const MAX_ATTEMPTS = 20

/** The wait before an attempt, counted from 1. Jitter keeps a whole room from returning at once. */
export function backoff(attempt: number, random: RandomBytes): number {
  const [byte = 0] = random(1)
  return Math.min(30_000, 1000 * 2 ** (attempt - 1)) * (0.7 + (0.6 * byte) / 255)
}
