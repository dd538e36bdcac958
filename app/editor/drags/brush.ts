import { boundsOfPoints, cornersOf, encloses, overlaps } from '../../core/board/geometry/bounds'
import { distance, type Point } from '../../core/board/geometry/point'
import { crossings, firstOf, segmentsOf, surrounds, type Polyline } from '../../core/board/geometry/polyline'
import { edgeOnBoard } from '../../core/board/hit-test'
import { extentOf, middleOf } from '../../core/board/placement'
import type { Shape } from '../../core/board/shape'
import { isFrame } from '../../core/board/kinds'
import type { Pointer } from '../input/events'
import type { Parts } from '../parts'
import type { Drag } from '../tools/tool'

/** A shape smaller than this on screen is judged by its bounds, which is quick and looks the same. */
const MIN_EXACT_PIXELS = 24
const LASSO_STEP_PIXELS = 6

/** A box picks what it touches, but a frame only when it is wholly inside. */
function isInBox(shape: Shape, corners: Polyline, zoom: number): boolean {
  const [box, extent] = [boundsOfPoints(corners), extentOf(shape)]
  if (encloses(box, extent)) return true
  if (isFrame(shape) || !overlaps(box, extent) || (shape.clip && !overlaps(box, shape.clip))) return false
  if (Math.max(shape.width, shape.height) * zoom < MIN_EXACT_PIXELS) return true
  const edge = edgeOnBoard(shape)
  const sides = segmentsOf([...corners, firstOf(corners)])
  return surrounds(corners, firstOf(edge)) || sides.some(([from, to]) => crossings(from, to, edge).length > 0)
}

/** A lasso picks what lies mostly inside it. */
function isInLasso(shape: Shape, lasso: Polyline, zoom: number): boolean {
  if (Math.max(shape.width, shape.height) * zoom < MIN_EXACT_PIXELS * 4)
    return surrounds(lasso, middleOf(shape))
  const edge = edgeOnBoard(shape)
  const stride = Math.ceil(edge.length / 12)
  const probes = edge.filter((_, index) => index % stride === 0)
  return (
    probes.filter((point) => surrounds(lasso, point)).length >= probes.length * (isFrame(shape) ? 1 : 0.5)
  )
}

/** Selects by box or lasso. Shift adds to what was selected. */
export function brushDrag(
  parts: Pick<Parts, 'board' | 'view' | 'selection' | 'toolOverlay' | 'tool'>,
  first: Pointer,
  isLasso: boolean,
): Drag {
  const { board, view, selection, toolOverlay, tool } = parts
  const before = selection.now.shapes
  const trail: Point[] = [first.point]

  function pick(brush: Polyline): void {
    const isIn = isLasso ? isInLasso : isInBox
    const found = board
      .search(boundsOfPoints(brush))
      .filter((shape) => !shape.locked && isIn(shape, brush, view.zoom))
    selection.set([...(first.shift ? before : []), ...selection.withGroups(found)])
  }

  return {
    move({ point }) {
      if (isLasso && distance(point, trail.at(-1) ?? point) * view.zoom < LASSO_STEP_PIXELS) return
      trail.push(point)
      const brush = isLasso ? [...trail] : cornersOf(boundsOfPoints([first.point, point]))
      toolOverlay.set({ brush, handles: [] })
      // An open lasso has no inside yet.
      if (!isLasso) pick(brush)
    },
    release() {
      if (isLasso) pick(trail)
      if (selection.now.ids.size > 0) tool.set('select')
    },
    cancel: () => selection.set(before),
  }
}
