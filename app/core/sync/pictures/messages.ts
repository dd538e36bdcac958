import * as v from 'valibot'
import { bytes, count } from '../../../../signaling/protocol/wire'
import { MAX_BLOB_BYTES } from '../../access/blob-hash'

/** The largest piece of a blob. It fits one frame, so it never holds up the pipe that boards travel by. */
export const MAX_PIECE_BYTES = 15_000

const hash = v.pipe(v.string(), v.maxLength(128))
const upTo = (max: number): v.GenericSchema<number> => v.pipe(count, v.maxValue(max))

/** Whoever lacks a blob asks for it piece by piece, so a transfer can go on from any byte, with any peer. */
export const BlobMessage = v.variant('kind', [
  v.object({ kind: v.literal('get'), hash, at: count, length: upTo(MAX_PIECE_BYTES) }),
  v.object({ kind: v.literal('lack'), hash }),
  v.object({
    kind: v.literal('piece'),
    hash,
    at: count,
    size: upTo(MAX_BLOB_BYTES),
    type: v.pipe(v.string(), v.maxLength(64)),
    data: bytes(MAX_PIECE_BYTES),
  }),
])
export type BlobMessage = v.InferOutput<typeof BlobMessage>
export type Get = Extract<BlobMessage, { kind: 'get' }>
export type Piece = Extract<BlobMessage, { kind: 'piece' }>

export type SendBlobMessage = (channel: string, message: BlobMessage) => void
