import type { Activity } from '../../core/board/activity'
import type { Color } from '../../core/board/palette'

/** Another person, as the stage shows them. */
export interface Peer {
  readonly id: string
  readonly name: string
  readonly color: Color
  readonly activity: Activity
}

export const looksAlike = (a: Peer, b: Peer | undefined): boolean =>
  a.id === b?.id && a.name === b.name && a.color === b.color && a.activity === b.activity

export const isAtWork = ({ activity: { cursor, selection, gesture, caret } }: Peer): boolean =>
  !!(cursor || gesture || caret) || selection.length > 0
