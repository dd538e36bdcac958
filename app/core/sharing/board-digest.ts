import type { OpenBoard } from '../open-board'
import { digestOf } from '../yjs/digest'

/** Equal on two devices when they have had the same changes. A room keeps it up to date, which is quicker. */
export const boardDigest = ({ sharing, stored }: Pick<OpenBoard, 'sharing' | 'stored'>): string =>
  sharing.roomDigest() ?? digestOf(stored.doc)
