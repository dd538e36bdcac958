import type { Bounds } from '../../core/board/geometry/bounds'
import { applyMatrix, type Matrix } from '../../core/board/geometry/matrix'
import { distance, scale as times, type Point } from '../../core/board/geometry/point'
import { boardToScreen, type Camera } from '../camera'
import { appendDiv } from '../elements'
import { scaleOf, type Viewport } from '../viewport'
import { CanvasTile } from './canvas-tile'
import type { TilePainter } from './painters'
import { Sheet, type ShapeSource } from './sheet'

const TILE_PIXELS = 512
/** Browsers lay out and composite in single precision, so tiles are placed from a point that is this near. */
const MAX_ANCHOR_PIXELS = 100_000

/** A size near `TILE_PIXELS` that is whole in CSS pixels too. Any other would be rounded, and leave seams. */
export function tileSizeFor(ratio: number): number {
  const first = Math.round(TILE_PIXELS / ratio)
  const sizes = Array.from({ length: 24 }, (_, index) => (first + index) * ratio)
  return Math.round(sizes.find((size) => Math.abs(size - Math.round(size)) < 0.001) ?? TILE_PIXELS)
}

/** A sheet whose tiles are canvas elements under one CSS transform. */
export class CanvasSheet {
  readonly sheet: Sheet
  readonly element: HTMLElement
  readonly ratio: number
  private readonly tileSize: number
  private readonly canvases = new Map<HTMLCanvasElement, Bounds>()
  /** The pixel at the element's top left corner. */
  private anchor: Point = { x: 0, y: 0 }
  private transform = ''

  constructor(
    parent: HTMLElement,
    viewport: Viewport,
    source: ShapeSource,
    private readonly painter: TilePainter,
  ) {
    this.element = appendDiv(parent, 'sheet')
    this.ratio = viewport.ratio
    this.tileSize = tileSizeFor(this.ratio)
    this.sheet = new Sheet(scaleOf(viewport), this.tileSize, source, (area) => this.pixelsAt(area))
  }

  /** Shows the tiles as a camera sees them, after `matrix` has moved them on the board. */
  place(camera: Camera, matrix: Matrix, view: Bounds): void {
    const { scale } = this.sheet
    const corner = times({ x: view.minX, y: view.minY }, scale)
    if (distance(corner, this.anchor) > MAX_ANCHOR_PIXELS) this.anchorNear(corner)
    const { x, y } = boardToScreen(camera, applyMatrix(matrix, times(this.anchor, 1 / scale)))
    const stretch = (camera.zoom * this.ratio) / scale
    const snap = (value: number): number => Math.round(value * this.ratio) / this.ratio
    const linear = matrix.slice(0, 4).map((value) => value * stretch)
    const transform = `matrix(${linear.join()},${snap(x)},${snap(y)})`
    if (transform !== this.transform) this.element.style.transform = this.transform = transform
  }

  remove(): void {
    this.sheet.clear()
    this.element.remove()
  }

  private anchorNear({ x, y }: Point): void {
    this.anchor = times({ x: Math.round(x / this.tileSize), y: Math.round(y / this.tileSize) }, this.tileSize)
    for (const [canvas, area] of this.canvases) this.position(canvas, area)
  }

  private position({ style }: HTMLCanvasElement, area: Bounds): void {
    style.left = `${(area.minX - this.anchor.x) / this.ratio}px`
    style.top = `${(area.minY - this.anchor.y) / this.ratio}px`
    style.width = style.height = `${this.tileSize / this.ratio}px`
  }

  private pixelsAt(area: Bounds): CanvasTile {
    const zoom = this.sheet.scale
    return new CanvasTile(
      area,
      { x: area.minX / zoom, y: area.minY / zoom, zoom },
      this.ratio,
      this.painter,
      {
        attach: (canvas) => {
          this.canvases.set(canvas, area)
          this.position(canvas, area)
          this.element.append(canvas)
        },
        detach: (canvas) => {
          this.canvases.delete(canvas)
          canvas.remove()
        },
      },
    )
  }
}
