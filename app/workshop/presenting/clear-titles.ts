import { overlaps } from '../../core/board/geometry/bounds'
import type { Editor } from '../../editor/editor'

/** When a notice appears over a frame's title, the board slides down by as much as the notice takes. */
export function keepTitlesClear({ board, view, pointers, text }: Editor): void {
  view.free.listen((free, before) => {
    if (!before || free.minY <= before.minY || pointers.isPressed.get() || text.current.get()) return
    const top = view.toBoard({ x: free.minX, y: before.minY })
    const bottom = view.toBoard({ x: free.maxX, y: free.minY })
    const taken = { minX: top.x, minY: top.y, maxX: bottom.x, maxY: bottom.y }
    const titles = board
      .frames()
      .filter((frame) => frame.text && frame.minY >= top.y && overlaps(frame, taken))
    // Not within a listener, or the camera's own would be told only after the move, and take it for the person's.
    if (titles.length > 0) queueMicrotask(() => view.makeWay({ x: 0, y: before.minY - free.minY }))
  })
}
