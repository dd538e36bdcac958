import type { WritableAtom } from 'nanostores'
import type { Place } from '../../core/access/place'
import type { Point } from '../../core/board/geometry/point'
import type { Editor } from '../../editor/editor'
import type { Activities } from '../../workshop/activities'
import type { Unseen } from '../../workshop/changes/unseen'
import type { Naming } from '../changes/naming'

/** What the comments panel shows. A thread on empty canvas is only a point until its first comment is sent. */
export type Topic =
  | { readonly is: 'list' }
  | ({ readonly is: 'thread' } & Place)
  | { readonly is: 'point'; readonly point: Point }

/** What the panel, the pins and the notices share. */
export interface Discussion extends Pick<Activities, 'marked' | 'drafts'> {
  readonly editor: Editor
  readonly unseen: Unseen
  readonly naming: Naming
  /** Null while the panel is closed. */
  readonly topic: WritableAtom<Topic | null>
  /** Opens the panel if need be, and brings a thread's place into view. */
  open(topic: Topic): void
  /** Who can be mentioned: those who are here, and then those who have written here. */
  names(): string[]
  copyLink(place: Place): void
}
