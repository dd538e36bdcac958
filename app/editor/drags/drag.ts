import type { Pointer } from '../input/events'

/** What happens between a press and its end. It shows its work on the overlay, and stores it on release. */
export interface Drag {
  /** It gets every move, however small, and the board holds still at the screen's edge. */
  readonly isFreehand?: boolean
  /** Not called for a click. */
  move(pointer: Pointer): void
  /** Also called when the drag is cut short, to keep it as far as it got. */
  release(): void
  /** Escape was pressed, or the press turned out to be a pinch or a long press. */
  cancel?(): void
}
