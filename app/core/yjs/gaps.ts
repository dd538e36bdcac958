import * as encoding from 'lib0/encoding'
import * as Y from 'yjs'

/** Whether Yjs is holding back content that arrived before a change that it builds on. */
export const holdsBackContent = (doc: Y.Doc): boolean => doc.store.pendingStructs !== null

/** Whether Yjs is holding back anything: content, or the deletion of content that has not arrived. */
export const hasGaps = (doc: Y.Doc): boolean => holdsBackContent(doc) || doc.store.pendingDs !== null

/** An update that says of a stretch of one author's changes only that they are gone. */
function tombstone(client: number, clock: number, length: number): Uint8Array {
  const [authors, structs, collected, deletions] = [1, 1, 0, 0]
  return encoding.encode((encoder) => {
    for (const value of [authors, structs, client, clock, collected, length, deletions]) {
      encoding.writeVarUint(encoder, value)
    }
  })
}

/** Gives up on lost changes, so that all that followed them shows. It is for a copy, to which no peer will bring them. */
export function closeGaps(doc: Y.Doc): void {
  for (let pending = doc.store.pendingStructs; pending; pending = doc.store.pendingStructs) {
    const { from } = Y.parseUpdateMetaV2(pending.update)
    const gaps = [...from].filter(([client, clock]) => clock > Y.getState(doc.store, client))
    // Failing a gap in an author's own changes, the wait is for the last ones of an author with none held back.
    const tails = [...pending.missing].flatMap(([client, clock]) =>
      from.has(client) ? [] : [[client, clock + 1] as const],
    )
    const ends = (gaps.length > 0 ? gaps : tails).filter(
      ([client, end]) => end > Y.getState(doc.store, client),
    )
    if (ends.length === 0) return
    for (const [client, end] of ends) {
      const start = Y.getState(doc.store, client)
      if (end > start) Y.applyUpdate(doc, tombstone(client, start, end - start))
    }
  }
}
