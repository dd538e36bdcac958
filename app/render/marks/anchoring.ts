import type { Point } from '../../core/board/geometry/point'
import { boardToScreen, type Camera } from '../camera'
import { setAttribute } from '../elements'

/** Lays an element out in board units from `anchor`, which keeps its numbers small enough for single precision. */
export function placeOnBoard(element: SVGElement, anchor: Point, camera: Camera): void {
  const { x, y } = boardToScreen(camera, anchor)
  setAttribute(element, 'transform', `matrix(${camera.zoom} 0 0 ${camera.zoom} ${x} ${y})`)
}
