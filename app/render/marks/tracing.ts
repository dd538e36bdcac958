import { outlineOf } from '../../board/drawing/appearance'
import { applyMatrix } from '../../board/geometry/matrix'
import { pathData, type PathSink } from '../../board/geometry/path'
import type { Point } from '../../board/geometry/point'
import { boxOutline } from '../../board/kinds/closed-shape'
import { matrixOf } from '../../board/placement'
import type { Shape } from '../../board/shape'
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
      else outlineOf(shape)(placed(path, shape, anchor))
    }
  })
}

/** A line along the outlines of some shapes. It is traced again when they change, not when the camera does. */
export class Tracing {
  private readonly element: SVGPathElement
  private shapes: readonly Shape[] = []

  constructor(parent: SVGElement, className: string) {
    this.element = appendSvg(parent, 'path', `tracing ${className}`)
  }

  show(shapes: readonly Shape[], camera: Camera): void {
    const [anchor] = shapes
    if (shapes.length !== this.shapes.length || shapes.some((shape, index) => shape !== this.shapes[index]))
      this.element.setAttribute('d', anchor ? outlinesOf(shapes, anchor) : '')
    this.shapes = shapes
    if (anchor) placeOnBoard(this.element, anchor, camera)
  }
}
