import type { Board } from './board'
import { boundsOfBox, boxOf, centerOf, containsPoint, encloses, expand, type Bounds } from './geometry/bounds'
import { add, type Point } from './geometry/point'
import { isFrame } from './kinds'
import { extentOf, extentOfAll } from './placement'
import type { Shape } from './shape'

const GAP = { shapes: 20, frames: 80 }
const WAYS = [[1, 0], [0, 1], [-1, 0], [0, -1]] as const // prettier-ignore
/** How many places are tried each way. */
const REACH = { shapes: 4, frames: 100 }

/**
 * An offset for copies of shapes: the one asked for, unless the same shapes are there already. Then it is the nearest
 * free place beside those, in their frame if that has room. Frames go on to the right, as pages do.
 */
export function offsetBeside(board: Pick<Board, 'search'>, shapes: readonly Shape[], offset: Point): Point {
  const [first, extent] = [shapes[0], extentOfAll(shapes)]
  if (!first || !extent) return offset
  const box = boxOf(extent)
  const at = (by: Point): Bounds => boundsOfBox({ ...box, ...add(box, by) })
  const there = board.search(at(offset))
  const isTwin = ({ type, x, y }: Shape): boolean =>
    type === first.type && Math.hypot(x - first.x - offset.x, y - first.y - offset.y) < 4
  if (!there.some(isTwin)) return offset
  const backdrops = there.filter((shape) => encloses(extentOf(shape), expand(at(offset), 1)))
  const size = shapes.some(isFrame) ? 'frames' : 'shapes'
  const places = Array.from({ length: REACH[size] }, (_, index) =>
    WAYS.slice(0, size === 'frames' ? 1 : 4).map(([x, y]) =>
      add(offset, {
        x: x * (index + 1) * (box.width + GAP[size]),
        y: y * (index + 1) * (box.height + GAP[size]),
      }),
    ),
  ).flat()
  const isFree = (by: Point): boolean => board.search(at(by)).every((shape) => backdrops.includes(shape))
  const staysIn = (by: Point): boolean => backdrops.every((shape) => containsPoint(shape, centerOf(at(by))))
  return (
    places.find((by) => staysIn(by) && isFree(by)) ??
    places.find(isFree) ??
    add(offset, { x: GAP.shapes, y: GAP.shapes })
  )
}
