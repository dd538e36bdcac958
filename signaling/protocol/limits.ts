const MiB = 2 ** 20

export const PROTOCOL_VERSION = 3

export const LIMITS = {
  /** An envelope in the relay log. A larger one goes to each peer in frames. */
  entryBytes: 256 * 1024,
  /** What is held goes up and comes down in pieces of this size. */
  heldPieceBytes: 32 * 1024,
  heldPictures: 5000,
  /** A frame, a presence packet or a signal. */
  payloadBytes: 64 * 1024,
  /** A whole message between two peers, and so the largest board that can be handed over. */
  transferBytes: 256 * MiB,
  members: 500,
  accessCodeLength: 200,
  /** Members who join after this many use the relay, because a full mesh grows as n². */
  meshMembers: 12,
} as const

export const MAX_MESSAGE_BYTES = 4 * MiB + 1024

export const HEARTBEAT_MILLISECONDS = 10_000
