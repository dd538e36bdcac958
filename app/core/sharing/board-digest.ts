import type { StoredBoard } from '../storage/stored-board'
import { digestOf } from '../yjs/digest'
import type { Sharing } from './sharing'

/** Equal on two devices when they have had the same changes. A room keeps it up to date, which is quicker. */
export const boardDigest = ({ sharing, stored }: { sharing: Sharing; stored: StoredBoard }): string =>
  sharing.roomDigest() ?? digestOf(stored.doc)
