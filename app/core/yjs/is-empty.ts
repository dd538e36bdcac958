import type * as Y from 'yjs'

/** Whether a document has never had a change. One whose content was all deleted is not empty. */
export const isEmptyDoc = (doc: Y.Doc): boolean => doc.store.clients.size === 0
