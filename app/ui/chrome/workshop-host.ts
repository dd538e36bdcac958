import type { Editor } from '../../editor/editor'
import type { StoredBoard } from '../../core/storage/stored-board'
import type { Sharing } from '../../core/sharing/sharing'

/** What the workshop features are started with. */
export interface WorkshopHost {
  readonly editor: Editor
  readonly stored: StoredBoard
  readonly sharing: Sharing
  /** Of the link that the page was opened with, which may name a place on the board. */
  readonly fragment: string
}
