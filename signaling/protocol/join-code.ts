import * as v from 'valibot'
import { Credentials } from './client-messages'
import { bytes, count, message, name } from './wire'

export const CODE_DIGITS = 6
export const CODE_MILLISECONDS = 30 * 60_000

const JOIN_CODE_CLOSE_REASONS = [
  /** Nobody is hosting this code. */
  'unknown',
  /** Another host has it. */
  'taken',
  'expired',
  'guessing',
  'full',
  'dismissed',
  'host-left',
  'locked',
  'version',
  'idle',
  'invalid',
  'over-limit',
  'busy',
  'shutdown',
] as const
export type JoinCodeCloseReason = (typeof JOIN_CODE_CLOSE_REASONS)[number]

const payload = bytes(512)

/** The server speaks first, with a `Greeting`. */
export const JoinCodeRequest = v.variant('type', [
  // With the same claim a host can take its code back from a connection that has died unnoticed.
  message('host', { claim: name, milliseconds: count, room: name, ...Credentials.entries }),
  message('knock', { payload }),
  // A host names the guest that it speaks to.
  message('say', { guest: v.optional(count), payload }),
  message('dismiss', { guest: count }),
  message('pong', {}),
])
export type JoinCodeRequest = v.InferOutput<typeof JoinCodeRequest>

export const JoinCodeReply = v.variant('type', [
  message('open', {}),
  message('said', { guest: count, payload }),
  message('gone', { guest: count }),
  message('ping', {}),
  message('closed', { reason: v.picklist(JOIN_CODE_CLOSE_REASONS) }),
])
export type JoinCodeReply = v.InferOutput<typeof JoinCodeReply>
