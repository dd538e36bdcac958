import * as v from 'valibot'
import { HeldWelcome, HOLD_NEWS } from './holding'
import { LIMITS } from './limits'
import { Revocation, ROLES } from './proof'
import { bytes, count, message, name } from './wire'

export const RELAY_MODES = ['auto', 'always', 'never'] as const
export type RelayMode = (typeof RELAY_MODES)[number]

const CLOSE_REASONS = [
  'left',
  'idle',
  'expired',
  'revoked',
  'replaced',
  'shutdown',
  'too-slow',
  'over-limit',
  'invalid',
  'version',
  'busy',
  'locked',
  'guessing',
] as const
export type CloseReason = (typeof CLOSE_REASONS)[number]

const REFUSALS = ['expired', 'role', 'rate', 'no-relay'] as const
export type Refusal = (typeof REFUSALS)[number]

export const payload = bytes(LIMITS.payloadBytes)

/** The last relay entry that a client has, with none missing before it. */
export const Cursor = v.object({ epoch: name, sequence: count })
export type Cursor = v.InferOutput<typeof Cursor>

const Entry = v.object({ sequence: count, envelope: bytes() })
export type Entry = v.InferOutput<typeof Entry>

/** All that the log holds after a cursor, up to `through`. */
const Replay = v.object({ entries: v.array(Entry), through: count })
export type Replay = v.InferOutput<typeof Replay>

const Member = v.object({
  channel: name,
  subject: name,
  role: v.picklist(ROLES),
  /** Whether it takes direct links, or why not. */
  mesh: v.picklist(['yes', 'unable', 'crowded']),
  /** A browser that has come in the background, with nobody looking at the board. */
  isVisiting: v.optional(v.boolean()),
})
export type Member = v.InferOutput<typeof Member>

export const ServerMessage = v.variant('type', [
  message('challenge', { version: count, challenge: bytes(32), process: v.optional(name) }),
  // A lease with no duration never expires. The challenge is for the next renewal.
  message('lease', { token: bytes(512), milliseconds: v.nullable(count), challenge: bytes(32) }),
  message('welcome', {
    epoch: name,
    members: v.array(Member),
    relay: v.picklist(RELAY_MODES),
    /** Missing on a server that holds no boards. */
    held: v.optional(HeldWelcome),
    iceServers: v.array(v.string()),
    replay: Replay,
  }),
  message('pass', { room: name, pass: name }),
  message('joined', { member: Member }),
  message('left', { channel: name, reason: v.picklist(CLOSE_REASONS) }),
  message('ping', {}),
  message('pong', {}),
  // Replaces the welcome's list, before the credentials in it run out.
  message('ice', { iceServers: v.array(v.string()) }),
  message('signal', { from: name, payload }),
  message('frame', { from: name, payload }),
  message('presence', { packets: v.array(v.tuple([name, payload])) }),
  // The log's new envelopes, from the one with the sequence `first` on.
  message('entries', { first: count, envelopes: v.array(bytes()) }),
  message('ack', { operation: count, sequence: count }),
  message('replay', Replay.entries),
  ...HOLD_NEWS,
  message('refused', {
    reason: v.picklist(REFUSALS),
    operation: v.optional(count),
    retryAfter: v.optional(count),
  }),
  message('closed', {
    reason: v.picklist(CLOSE_REASONS),
    finalSequence: count,
    revocation: v.optional(Revocation),
    /** With a revocation, to a channel that was in the room: the milliseconds since it joined. */
    age: v.optional(count),
  }),
])
export type ServerMessage = v.InferOutput<typeof ServerMessage>

/** The part of the first message that no version may change. Behind a proxy, it names the process that sent it. */
export const Greeting = message('challenge', { version: count, process: v.optional(name) })

export type Of<Message, Type> = Extract<Message, { type: Type }>
