import { Allowance, type Rate } from '../../../../signaling/protocol/allowance'
import type { Clock } from '../../../../signaling/platform/clock'

/** What one member may make this device do. Each is far above real use, and a small part of a second's work. */
const RATES = {
  /** On a direct link, which is closed past this. The server limits the relay. */
  frames: { perSecond: 5000, burst: 10_000 },
  /** Signatures to check. What is dropped comes again through the digest exchange. */
  envelopes: { perSecond: 100, burst: 1000 },
  /** A packet counts as 200 bytes more than it is. */
  presenceBytes: { perSecond: 100_000, burst: 1_000_000 },
  /** An answer counts as 50 kB more than it is. */
  answerBytes: { perSecond: 2_000_000, burst: 8_000_000 },
  signals: { perSecond: 20, burst: 400 },
  /** A browser allows a page only so many peer connections. */
  offers: { perSecond: 0.5, burst: 30 },
  /** Messages that cannot be read, and each 16 kB of them. While this is used up, the member is not heard. */
  nonsense: { perSecond: 10, burst: 100 },
} satisfies Record<string, Rate>

export type PeerLimits = Readonly<Record<keyof typeof RATES, Allowance>>

export const newPeerLimits = (clock: Clock): PeerLimits =>
  Object.fromEntries(
    Object.entries(RATES).map(([name, rate]) => [name, new Allowance(rate, clock)]),
  ) as PeerLimits
