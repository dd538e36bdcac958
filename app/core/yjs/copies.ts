import * as Y from 'yjs'

/** Applies an update as a change of this tab's, so that it is sent to peers and recorded as this device's work. */
export function applyAsOwn(doc: Y.Doc, update: Uint8Array): void {
  doc.transact((transaction) => {
    Y.applyUpdate(doc, update)
    // Applying marks the transaction as remote.
    transaction.local = true
  })
}

/** What a document holds beyond the one that it was copied from. */
export const aheadOf = (original: Y.Doc, copy: Y.Doc): Uint8Array =>
  Y.encodeStateAsUpdate(copy, Y.encodeStateVector(original))

/** A copy that gets all of a document's later changes, with that document as their origin, until it is destroyed. */
export function followingCopy(original: Y.Doc): Y.Doc {
  const copy = new Y.Doc()
  const follow = (update: Uint8Array): void => Y.applyUpdate(copy, update, original)
  follow(Y.encodeStateAsUpdate(original))
  original.on('update', follow)
  copy.on('destroy', () => original.off('update', follow))
  return copy
}
