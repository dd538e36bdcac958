import { equalBytes } from '@noble/curves/utils.js'
import { sha256 } from '@noble/hashes/sha2.js'
import { concatBytes } from '@noble/hashes/utils.js'

const CHECK_BYTES = 8

const checkOf = (bytes: Uint8Array): Uint8Array => sha256(bytes).subarray(0, CHECK_BYTES)

/** The check goes last, where Yjs does not look, so an update with one is still an update. */
export const withChecksum = (bytes: Uint8Array): Uint8Array => concatBytes(bytes, checkOf(bytes))

/** The bytes that `withChecksum` was given, or null if they have been damaged since. */
export function intactPart(record: unknown): Uint8Array | null {
  if (!(record instanceof Uint8Array)) return null
  const bytes = record.subarray(0, -CHECK_BYTES)
  return equalBytes(checkOf(bytes), record.subarray(-CHECK_BYTES)) ? bytes : null
}
