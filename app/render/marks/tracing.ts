import { outlineOf } from '../../core/board/drawing/appearance'
import { centerOf, cornersOf, type Bounds } from '../../core/board/geometry/bounds'
import { applyMatrix } from '../../core/board/geometry/matrix'
import { pathData, traceCorners, type PathSink } from '../../core/board/geometry/path'
import { subtract, type Point } from '../../core/board/geometry/point'
import { boxOutline } from '../../core/board/kinds/closed-shape'
import { withGapFor } from '../../core/board/kinds/line'
import { matrixOf } from '../../core/board/placement'
import type { Shape } from '../../core/board/shape'
import type { Camera } from '../camera'
import { appendSvg } from '../elements'
import { placeOnBoard } from './anchoring'

/** With more ink than this to trace, strokes are shown by their boxes. */
const MAX_INK_BYTES = 30_000

function placed(path: PathSink, shape: Shape, anchor: Point): PathSink {
  const matrix = matrixOf({ ...shape, x: shape.x - anchor.x, y: shape.y - anchor.y })
  const at = (x: number, y: number): [number, number] => {
    const point = applyMatrix(matrix, { x, y })
    return [point.x, point.y]
  }
  return {
    moveTo: (x, y) => path.moveTo(...at(x, y)),
    lineTo: (x, y) => path.lineTo(...at(x, y)),
    bezierCurveTo: (x1, y1, x2, y2, x, y) => path.bezierCurveTo(...at(x1, y1), ...at(x2, y2), ...at(x, y)),
    closePath: () => path.closePath(),
  }
}

function outlinesOf(shapes: readonly Shape[], anchor: Point): string {
  const boxesInk = shapes.reduce((total, { ink }) => total + (ink?.length ?? 0), 0) > MAX_INK_BYTES
  return pathData((path) => {
    for (const shape of shapes) {
      if (shape.ink && boxesInk) boxOutline(shape, placed(path, shape, anchor))
      else withGapFor(shape.points && shape.label, outlineOf(shape))(placed(path, shape, anchor))
    }
  })
}

export const outlineTracing = (parent: SVGElement, className: string): Tracing<Shape> =>
  new Tracing(parent, className, outlinesOf)

export const boundsTracing = (parent: SVGElement, className: string): Tracing<Bounds> =>
  new Tracing(parent, className, (all, anchor) =>
    pathData((path) => {
      for (const bounds of all)
        traceCorners(
          path,
          cornersOf(bounds).map((corner) => subtract(corner, anchor)),
          0,
          true,
        )
    }),
  )

/** A path around some things on the board. It is traced again when they change, not when the camera does. */
export class Tracing<Item extends Bounds> {
  private readonly element: SVGPathElement
  private items: readonly Item[] = []

  constructor(
    parent: SVGElement,
    className: string,
    private readonly pathOf: (items: readonly Item[], anchor: Point) => string,
  ) {
    this.element = appendSvg(parent, 'path', `tracing ${className}`)
  }

  show(items: readonly Item[], camera: Camera): void {
    const anchor = items[0] && centerOf(items[0])
    if (items.length !== this.items.length || items.some((item, index) => item !== this.items[index]))
      this.element.setAttribute('d', anchor ? this.pathOf(items, anchor) : '')
    this.items = items
    if (anchor) placeOnBoard(this.element, anchor, camera)
  }
}
