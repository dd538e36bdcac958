import * as v from 'valibot'
import { bytes, count, message, name } from './wire'

/** Where the server's copy of a board stands. Members are told whenever that changes. */
export const HeldSummary = v.object({
  /** Names the copy, which is new each time that an empty server is filled. Null if nothing is held. */
  copy: v.nullable(name),
  /** The sequence of its last envelope. */
  head: count,
  /** An editor's word that the copy equals the board with this keyed digest. */
  state: v.nullable(name),
  /** Someone who had the board has given all of it. */
  isWhole: v.boolean(),
  /** While an editor is giving a large envelope: how many percent have arrived, in steps of five. */
  filling: v.nullable(v.pipe(count, v.maxValue(100))),
  /** Its later envelopes outweigh its first, so that one of the whole board should replace them all. */
  isUntidy: v.boolean(),
  /** Names the last deletion for good that its envelopes are known to be free of. */
  erasure: v.optional(name),
  /** It is only on its way to relayed newcomers, and goes once they have it. */
  isPassing: v.optional(v.boolean()),
  /** How often an owner has switched holding off or on. It is off while this is odd. */
  turn: count,
})
export type HeldSummary = v.InferOutput<typeof HeldSummary>

export const NOTHING_HELD: HeldSummary = {
  copy: null,
  head: 0,
  state: null,
  isWhole: false,
  filling: null,
  isUntidy: false,
  turn: 0,
}

export const isSwitchedOff = (turn: number): boolean => turn % 2 === 1

/** A held picture's keyed name, and whether an editor gave it. */
const HeldPicture = v.tuple([name, v.boolean()])
export type HeldPicture = v.InferOutput<typeof HeldPicture>

/** The part of a welcome that a server adds unless it relays nothing. */
export const HeldWelcome = v.object({
  summary: HeldSummary,
  pictures: v.array(HeldPicture),
  /** How long a copy outlasts the last visit. With 0 the server takes only passing copies. */
  milliseconds: count,
  /** Another device than this one has given to the copy. */
  isFromOthers: v.boolean(),
})
export type HeldWelcome = v.InferOutput<typeof HeldWelcome>

const HOLD_PROBLEMS = ['gone', 'busy', 'off', 'too-large', 'full', 'forged'] as const
export type HoldProblem = (typeof HOLD_PROBLEMS)[number]

export const HOLD_NEWS = [
  message('held', HeldSummary.entries),
  message('held-pictures', { added: v.array(HeldPicture), removed: v.array(name) }),
  message('held-answer', {
    id: count,
    problem: v.optional(v.picklist(HOLD_PROBLEMS)),
    /** To a read: where the state was found. To a put: the envelope's sequence, if nothing came in between. */
    sequence: v.optional(count),
    /** To a read: each envelope's sequence and size, and its bytes if they are few. */
    envelopes: v.optional(v.array(v.tuple([count, count, v.nullable(bytes())]))),
    /** To a read: the bytes of all envelopes from these on. To a get: those of the whole item. */
    size: v.optional(count),
    data: v.optional(bytes()),
  }),
] as const
