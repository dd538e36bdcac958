import type * as Y from 'yjs'

/** The owners' notes of which room followed which. They are part of the board, each under the room that it leads to. */
export const successionOf = (doc: Y.Doc): Y.Map<unknown> => doc.getMap('succession')
