import { concatBytes } from '@noble/hashes/utils.js'
import { deflateSync, Inflate } from 'fflate'
import { createDecoder, readVarUint } from 'lib0/decoding'

/** An update begins with its number of writers, and Yjs never writes a number this way. */
const MARK = Uint8Array.of(0x80, 0)
/** Each writer repeats the same names and labels, so with this many they are worth the time that packing takes. */
const MANY_WRITERS = 200
/** Packing more would hold up the page. */
const MAX_BYTES = 2 * 2 ** 20
const PIECE_BYTES = 4096

/** Deflates the update of a board that has had many visits, and gives any other as it is. */
export function packUpdate(update: Uint8Array): Uint8Array {
  const isWorthIt =
    update.length > PIECE_BYTES &&
    update.length <= MAX_BYTES &&
    readVarUint(createDecoder(update)) >= MANY_WRITERS
  return isWorthIt ? concatBytes(MARK, deflateSync(update, { level: 3 })) : update
}

/** Null if the bytes are damaged, or hold more than is ever packed. */
export function unpackUpdate(bytes: Uint8Array): Uint8Array | null {
  if (!MARK.every((byte, at) => bytes[at] === byte)) return bytes
  const pieces: Uint8Array[] = []
  let size = 0
  const inflate = new Inflate((piece) => {
    pieces.push(piece)
    size += piece.length
  })
  try {
    for (let at = MARK.length; at < bytes.length && size <= MAX_BYTES; at += PIECE_BYTES)
      inflate.push(bytes.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= bytes.length)
  } catch {
    return null
  }
  return size <= MAX_BYTES ? concatBytes(...pieces) : null
}
