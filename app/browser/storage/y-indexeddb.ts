import { fetchUpdates, type IndexeddbPersistence } from 'y-indexeddb'
import type * as Y from 'yjs'

export { clearDocument as deleteDatabase } from 'y-indexeddb'

/**
 * Has y-indexeddb read a log. Its provider is not attached: that reports no failed write, hangs on a failed open
 * or a damaged row, and adds a row at every open. So it is handed the three private fields of a provider that it
 * reads, and makes that object the origin of the transaction.
 */
export async function replayLog(db: IDBDatabase, doc: Y.Doc, source: object): Promise<void> {
  await fetchUpdates({ db, doc, _dbref: 0, source } as unknown as IndexeddbPersistence)
}
