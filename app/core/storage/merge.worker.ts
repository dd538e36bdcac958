import * as Y from 'yjs'
import { speedUpShortStrings } from '../yjs/short-strings'
import { intactPart, withChecksum } from './checksum'

speedUpShortStrings()

/** Answers rows with one that holds them all, or with null if any is missing or damaged. */
addEventListener('message', ({ data: rows }: MessageEvent<unknown[]>) => {
  const updates = rows.flatMap((row) => intactPart(row) ?? [])
  if (updates.length < rows.length) return postMessage(null)
  // Unlike merging the updates, a document drops what has been deleted.
  const doc = new Y.Doc()
  doc.transact(() => updates.forEach((update) => Y.applyUpdate(doc, update)))
  const merged = withChecksum(Y.encodeStateAsUpdate(doc))
  postMessage(merged, { transfer: [merged.buffer] })
})
