import type { Rate } from '../protocol/allowance'

const KiB = 2 ** 10
const MiB = 2 ** 20

/** docs/operating/hosting.md states these, beside those that have a flag. */
export const RATES = {
  /** More closes a connection. Drawing sends about a hundred a second, and handing over a board two thousand. */
  messages: { burst: 10_000, perSecond: 2500 },
  /** More is read later. */
  bytes: { burst: 32 * MiB, perSecond: 32 * MiB },
  /** More is dropped. Everyone in the room is sent it, so it is kept far below `bytes`. */
  presenceBytes: { burst: 2 * MiB, perSecond: MiB },
  /** More is refused, and reaches peers in one piece by repair. Each costs every member a signature check. */
  publishes: { burst: 1000, perSecond: 100 },
  /** Requests that cost the server far more than the sender. More closes a connection. */
  effort: { burst: 300, perSecond: 10 },
  /** Boards that a watcher reports on. More closes its connection. */
  watchReports: { burst: 5000, perSecond: 100 },
  /** More is read later. A full room moving its cursors behind one address sends half of this. */
  messagesPerAddress: { burst: 60_000, perSecond: 30_000 },
  arrivalsPerAddress: { burst: 2000, perSecond: 50 },
  /** Wrong join codes and access codes. Enough for a class's typing mistakes. */
  guessesPerAddress: { burst: 100, perSecond: 1 / 3 },
  /** Bytes of new revocations. More still closes its room, but is not remembered. */
  revocationBytesPerAddress: { burst: MiB, perSecond: MiB / 3600 },
} satisfies Record<string, Rate>

/** For a TLS handshake, for a request's headers, and for joining a room or using a join code. */
export const INTRODUCTION_MILLISECONDS = 15_000
/** For a closing connection to take what it was sent. */
export const DRAIN_MILLISECONDS = 2000
export const MAX_SILENT_HEARTBEATS = 2
/** The most that is held of a message from someone who has not joined a room. The longest revocation fits. */
export const STRANGER_BYTES = 128 * KiB

export const BACKLOG_BYTES = {
  /** A reader this far behind is sent no presence. */
  presence: 256 * KiB,
  /** What one member can queue for another. Pacing keeps an honest one to a quarter of it. */
  perSender: 2 * MiB,
  /** A reader this far behind is closed. */
  total: 16 * MiB,
}

/** The most values in a message to the server. The longest list of kept devices has about 2,600. */
export const MESSAGE_VALUES = 4000
