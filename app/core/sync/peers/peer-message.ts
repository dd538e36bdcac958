import { concatBytes } from '@noble/hashes/utils.js'
import * as v from 'valibot'
import { LIMITS } from '../../../../signaling/protocol/limits'
import { bytes, name, pack, unpack } from '../../../../signaling/protocol/wire'
import { TABLE_BYTES } from '../../yjs/set-difference'

const digests = v.pipe(v.array(name), v.maxLength(LIMITS.members))

const Worded = v.variant('type', [
  // With no `have`, the whole board is wanted.
  v.object({
    type: v.literal('ask'),
    have: v.nullable(v.union([v.object({ snapshot: bytes() }), v.object({ table: bytes(TABLE_BYTES) })])),
    /** The digests of others whom the asker has yet to ask. */
    others: digests,
  }),
  v.object({
    type: v.literal('answer'),
    envelopes: v.array(bytes()),
    /** Those of the `others` that the answer covers too. */
    held: digests,
    /** With these envelopes the asker has the whole board. */
    isWhole: v.boolean(),
  }),
  // The asker's table differs too much to tell what it lacks.
  v.object({ type: v.literal('unclear') }),
])

/** These are most of the traffic, so each is one byte, its place in this list, and then its data. */
const BARE = ['envelope', 'presence', 'extension', 'draft', 'change'] as const

export type PeerMessage =
  v.InferOutput<typeof Worded> | { readonly type: (typeof BARE)[number]; readonly data: Uint8Array }

export const writeMessage = (message: PeerMessage): Uint8Array =>
  'data' in message ? concatBytes(Uint8Array.of(BARE.indexOf(message.type)), message.data) : pack(message)

/** Null for bytes that are not a message. */
export function readMessage(data: Uint8Array): PeerMessage | null {
  const type = BARE[data[0] ?? -1]
  return type ? { type, data: data.subarray(1) } : unpack(Worded, data)
}
