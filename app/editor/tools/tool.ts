import type { Point } from '../../core/board/geometry/point'
import type { Pointer } from '../input/events'
import type { ToolOverlay } from '../tool-overlay'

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

export interface Tool {
  press(pointer: Pointer): Drag
  hover?(pointer: Pointer): void
  leave?(): void
  /** Makes the tool's shape at a point, for someone without a pointer. */
  place?(center: Point): void
  /** What a tool that works over several presses shows between them. */
  resting?(): ToolOverlay | undefined
  /** Completes such work. False if there was none. */
  finish?(): boolean
  /** Drops such work. */
  abandon?(): void
}

/** A press that is a click, until the pointer moves and makes it a drag. */
export function clickOrDrag(click: () => void, startDrag: (pointer: Pointer) => Drag): Drag {
  let drag: Drag | undefined
  return {
    move(pointer) {
      drag ??= startDrag(pointer)
      drag.move(pointer)
    },
    release: () => (drag ? drag.release() : click()),
    cancel: () => drag?.cancel?.(),
  }
}
