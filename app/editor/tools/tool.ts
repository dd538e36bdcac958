import type { Point } from '../../core/board/geometry/point'
import type { Drag } from '../drags/drag'
import type { Pointer } from '../input/events'
import type { ToolOverlay } from '../tool-overlay'

export type { Drag }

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
