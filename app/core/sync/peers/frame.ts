import { concatBytes } from '@noble/hashes/utils.js'
import * as v from 'valibot'
import { LIMITS } from '../../../../signaling/protocol/limits'
import { bytes, count, unpack } from '../../../../signaling/protocol/wire'

/** The most data in one frame. With its header it is under the 16 KiB that every browser's data channels take. */
export const FRAME_BYTES = 16_000
/** The most frames of one message that may be on their way at once. */
export const MAX_WINDOW_FRAMES = 32

/** A frame that starts with this byte is a whole message. */
const WHOLE = 0

const Worded = v.variant('kind', [
  // The bytes from `at` of a message of `of` bytes. The sender knows that all before `from` has arrived.
  v.object({
    kind: v.literal('part'),
    id: count,
    from: count,
    at: count,
    of: v.pipe(count, v.maxValue(LIMITS.transferBytes)),
    data: bytes(FRAME_BYTES),
  }),
  // The receipt for the part from `at`. All of the message before `through` is there too.
  v.object({ kind: v.literal('got'), id: count, at: count, through: count }),
  // The receiver does not want this message.
  v.object({ kind: v.literal('refused'), id: count }),
])

export type Frame = v.InferOutput<typeof Worded> | { readonly kind: 'whole'; readonly data: Uint8Array }
export type Part = Extract<Frame, { kind: 'part' }>
export type PartReceipt = Extract<Frame, { kind: 'got' }>

export const singleFrame = (data: Uint8Array): Uint8Array => concatBytes(Uint8Array.of(WHOLE), data)

/** Null for bytes that are not a frame. */
export const readFrame = (data: Uint8Array): Frame | null =>
  data[0] === WHOLE && data.length <= FRAME_BYTES + 1
    ? { kind: 'whole', data: data.subarray(1) }
    : unpack(Worded, data)
