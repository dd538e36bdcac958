import { base64urlnopad } from '@scure/base'
import { statement } from '../../../signaling/protocol/proof'
import { MARK_LENGTH, TAG_LENGTH, type Place } from '../../../signaling/protocol/watch'
import type { Access } from '../access/keys'
import type { OpenBoard } from '../open-board'
import { boardDigest } from '../sharing/board-digest'

/** What a device tells the server's watch about one board. */
export interface Standing {
  readonly tag: string
  readonly mark: string
  readonly place: Place
  /** It is in the room or has just been, and has all that it found there. */
  readonly isLatest: boolean
}

/** The mark of a stored board that has yet to be read. */
export const UNKNOWN_MARK = '-'.repeat(MARK_LENGTH)

export const tagOf = ({ contentKey }: Access): string =>
  base64urlnopad.encode(statement('watch tag', contentKey)).slice(0, TAG_LENGTH)

export type Shown = Pick<OpenBoard, 'sharing' | 'stored'>

/** The standing of an open board. Two devices have the same mark when neither has anything to give the other. */
export function standingOf({ sharing, stored }: Shown): Standing {
  const access = sharing.access.get()
  const { state, hasBoard, isPartial } = sharing.status.get()
  const missing = [...stored.blobs.tally.missing.get()].sort()
  const isWhole = hasBoard && !isPartial
  const mark = statement('watch mark', access.contentKey, boardDigest({ sharing, stored }), isWhole, missing)
  const isLatest = state === 'SYNCED'
  return {
    tag: tagOf(access),
    mark: base64urlnopad.encode(mark).slice(0, MARK_LENGTH),
    place: isLatest && (!isWhole || missing.length > 0) ? 'waiting' : 'present',
    isLatest,
  }
}
