import * as v from 'valibot'
import { Sight, Spot } from './hall'
import { LIMITS } from './limits'
import { Cursor, payload } from './messages'
import { KeyChain, Revocation } from './proof'
import { bytes, count, message, name } from './wire'

/** For a server with an access code: the code itself, or the pass that it gave for this room. */
export const Credentials = v.object({
  code: v.optional(v.pipe(v.string(), v.maxLength(LIMITS.accessCodeLength))),
  pass: v.optional(name),
})
export type Credentials = v.InferOutput<typeof Credentials>

/** What the giver of an envelope to hold says of it. */
const LogClaim = v.object({
  /** The copy that the giver has read, and how far. */
  copy: v.nullable(name),
  after: count,
  /** With this envelope the copy holds just what the giver has, which has this keyed digest. */
  state: v.optional(name),
  /** With this envelope the copy holds the whole board. */
  isWhole: v.boolean(),
  /** It makes needless the envelopes after this sequence, up to `after`. */
  replaces: v.optional(count),
  /** Names the giver's last deletion for good. */
  erasure: v.optional(name),
  /** Holding is off, so the copy is only for the newcomers who wait for it. */
  isPassing: v.optional(v.boolean()),
})
export type LogClaim = v.InferOutput<typeof LogClaim>

const CLIENT_MESSAGES = [
  message('prove', {
    chain: KeyChain,
    deviceKey: bytes(32),
    tab: name,
    roleSignature: bytes(64),
    deviceSignature: bytes(64),
  }),
  message('join', {
    token: bytes(512),
    cursor: v.nullable(Cursor),
    canLink: v.boolean(),
    isVisiting: v.optional(v.boolean()),
    offlineFor: v.nullable(count),
    ...Credentials.entries,
  }),
  message('renew', { token: bytes(512) }),
  message('ping', {}),
  message('pong', {}),
  // The answer to a challenge of another version.
  message('incompatible', { version: count }),
  message('signal', { to: name, payload }),
  message('frame', { to: name, payload }),
  // In a hall, a packet with a spot goes only to members whose last `look` covers it.
  message('presence', { payload, spot: v.optional(Spot) }),
  message('look', { sight: Sight }),
  message('publish', { operation: count, envelope: bytes(LIMITS.entryBytes) }),
  message('replay', { cursor: Cursor }),
  // Asks for the held envelopes after a sequence, or after the one with this state if that is later.
  message('held-read', { id: count, copy: name, after: count, state: name }),
  // An envelope goes by its sequence, and a picture by its name.
  message('held-get', { id: count, item: v.union([count, name]), at: count }),
  // One piece of an envelope, whose first piece has a `claim`, or of a `picture`. With no bytes it is only a claim.
  message('held-put', {
    id: count,
    picture: v.optional(name),
    claim: v.optional(LogClaim),
    size: v.pipe(count, v.maxValue(LIMITS.transferBytes)),
    at: count,
    data: bytes(LIMITS.entryBytes),
  }),
  message('held-forget', { copy: name, after: count, pictures: v.array(name) }),
  message('held-switch', { turn: count }),
  // The copy only waits to be fetched, as a drawing from a kiosk does.
  message('held-briefly', {}),
  // It needs no lease, since the owner's signature is its proof. The credentials are for `home`, or else for this room.
  message('revoke', { revocation: Revocation, home: v.optional(name), ...Credentials.entries }),
]
const BY_TYPE = new Map<unknown, (typeof CLIENT_MESSAGES)[number]>(
  CLIENT_MESSAGES.map((form) => [form.entries.type.literal, form]),
)
// A variant would try each form in turn, for every message that the server relays.
export const ClientMessage = v.lazy(
  (input) => BY_TYPE.get((input as { type?: unknown } | null)?.type) ?? v.never(),
)
export type ClientMessage = v.InferOutput<typeof ClientMessage>
