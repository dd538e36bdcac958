import { boundsOfPoints, cornersOf } from '../../core/board/geometry/bounds'
import type { Point } from '../../core/board/geometry/point'
import { shapeAt } from '../../core/board/hit-test'
import { DEFAULT_STYLE } from '../../core/board/style'
import { newShape } from '../actions/add'
import type { Parts } from '../parts'
import { holdsText } from '../text-editing'
import { openTextAt } from '../text-targets'
import { putToolDown } from './drafting'
import { clickOrDrag, type Tool } from './tool'

/** Opens a new text whose first line is level with a point. With a width, it wraps. */
export function startText(
  parts: Pick<Parts, 'styles' | 'author' | 'text'>,
  { x, y }: Point,
  width = 0,
): void {
  const shape = newShape(parts, 'text')
  const { fontSize, lineHeight } = { ...DEFAULT_STYLE, ...shape }
  parts.text.startNew({ ...shape, x, y: y - (fontSize * lineHeight) / 2, width, wraps: width > fontSize * 2 })
}

export function textTool(parts: Parts): Tool {
  const { board, toolOverlay } = parts

  function place(point: Point, width = 0): void {
    putToolDown(parts, [])
    startText(parts, point, width)
  }

  function click(point: Point): void {
    const shape = shapeAt(board, point, 0, (candidate) => holdsText(candidate) && board.mayType(candidate))
    // A click on the blank part of a large shape means a text there, not the shape's label.
    if (!shape?.label) return place(point)
    putToolDown(parts, [])
    openTextAt(parts, shape, point)
  }

  return {
    place,
    press: ({ point: from }) =>
      clickOrDrag(
        () => click(from),
        () => {
          let to = from
          return {
            move({ point }) {
              to = point
              toolOverlay.set({ brush: cornersOf(boundsOfPoints([from, to])) })
            },
            release: () =>
              place({ x: Math.min(from.x, to.x), y: Math.min(from.y, to.y) }, Math.abs(to.x - from.x)),
          }
        },
      ),
  }
}
