import type { Gesture } from '../core/board/activity'
import type { Overlay } from '../render/overlay'

/** What a tool shows while it works. */
export interface ToolOverlay extends Partial<Overlay> {
  /** The same, for other people. */
  readonly gesture?: Gesture
  readonly cursor?: string
  /** Hides the selection's box and handles. */
  readonly busy?: boolean
  /** The laser is on. */
  readonly isPointing?: boolean
}
