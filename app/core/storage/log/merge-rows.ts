import * as Y from 'yjs'
import { intactPart, withChecksum } from './checksum'

/** One row of a log that holds all of these, or null if any is missing or damaged. */
export function mergeRows(rows: readonly unknown[]): Uint8Array | null {
  const updates = rows.flatMap((row) => intactPart(row) ?? [])
  if (updates.length < rows.length) return null
  // Unlike merging the updates, a document drops what has been deleted.
  const doc = new Y.Doc()
  doc.transact(() => updates.forEach((update) => Y.applyUpdate(doc, update)))
  return withChecksum(Y.encodeStateAsUpdate(doc))
}
