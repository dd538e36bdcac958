import { sha256 } from '@noble/hashes/sha2.js'
import { hex } from '@scure/base'
import * as Y from 'yjs'

/** What a document holds. Deleting does not advance a state vector, so this covers the delete set too. */
export const extentOf = (doc: Y.Doc): Uint8Array => Y.encodeSnapshot(Y.snapshot(doc))

/** Equal for two documents exactly when they hold the same changes. */
export const digestOf = (doc: Y.Doc): string => hex.encode(sha256(extentOf(doc)).subarray(0, 16))

/** Null for bytes that `extentOf` did not write. */
export function readExtent(extent: Uint8Array): Y.Snapshot | null {
  try {
    return Y.decodeSnapshot(extent)
  } catch {
    return null
  }
}
