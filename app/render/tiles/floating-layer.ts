import { boundsOfPoints, cornersOf, expand, widthOf, type Bounds } from '../../core/board/geometry/bounds'
import { isTranslation, type Matrix } from '../../core/board/geometry/matrix'
import { viewOf } from '../camera'
import { appendDiv } from '../elements'
import type { Viewport } from '../viewport'
import { intersection } from './areas'
import { CanvasSheet } from './canvas-sheet'
import type { TilePainter } from './painters'
import type { ShapeSource } from './sheet'
import { suits } from './tile-layer'

const MAX_SPARE_TILES = 8

/** The part of the board that a matrix brings into view. Of shapes that it shrinks, only the near part. */
function viewBefore(matrix: Matrix, view: Bounds): Bounds | null {
  const [a, b, c, d, e, f] = matrix
  const determinant = a * d - b * c
  const origins = cornersOf(view).map(({ x, y }) => ({
    x: (d * (x - e) - c * (y - f)) / determinant,
    y: (a * (y - f) - b * (x - e)) / determinant,
  }))
  const before = boundsOfPoints(origins)
  return isTranslation(matrix) ? before : intersection(before, expand(view, widthOf(view) / 4))
}

/** See-through tiles above the board, which the compositor can move as one. */
export class FloatingLayer {
  private readonly element: HTMLElement
  private current: CanvasSheet | null = null

  constructor(
    parent: HTMLElement,
    private readonly source: ShapeSource,
    private readonly painter: TilePainter,
  ) {
    this.element = appendDiv(parent, 'layer')
  }

  invalidate(changed: readonly Bounds[]): void {
    if (changed.length > 0) this.current?.sheet.invalidate(changed)
  }

  /** Paints what is in view until time is up, and puts the tiles in place. Returns whether it finished. */
  show(viewport: Viewport, matrix: Matrix, isZooming: boolean, hasTime: () => boolean): boolean {
    if (this.current && !suits(this.current, viewport, isZooming)) this.clear()
    this.current ??= new CanvasSheet(this.element, viewport, this.source, this.painter)
    const view = this.place(viewport, matrix)
    if (!view) return true
    this.current.sheet.trim(view, MAX_SPARE_TILES)
    return this.current.sheet.paint(view, hasTime)
  }

  /** Moves the tiles as they are. Returns the part of the source that is in view. */
  place({ camera, size }: Viewport, matrix: Matrix): Bounds | null {
    const onScreen = viewOf(camera, size)
    const view = viewBefore(matrix, onScreen)
    this.current?.place(camera, matrix, view ?? onScreen)
    return view
  }

  clear(): void {
    this.current?.remove()
    this.current = null
  }
}
