import { boxOf, type Bounds } from '../../board/geometry/bounds'
import { applyMatrix, type Matrix } from '../../board/geometry/matrix'
import { distance, scale as times, type Point } from '../../board/geometry/point'
import type { Shape } from '../../board/shape'
import { boardToScreen, type Camera } from '../camera'
import { createContext, type Context } from '../context'
import { appendDiv } from '../elements'
import { scaleOf, type Viewport } from '../viewport'
import { Sheet, type ShapeSource, type TilePixels } from './sheet'

export interface TilePainter {
  /** Whether an area with no shapes has anything to show. */
  fillsEmptyTiles(): boolean
  paintBackground(context: Context, camera: Camera, ratio: number): void
  paintShapes(context: Context, shapes: readonly Shape[], camera: Camera): void
}

const TILE_PIXELS = 512
/** Browsers lay out and composite in single precision, so tiles are placed from a point that is this near. */
const MAX_ANCHOR_PIXELS = 100_000

/** A size near `TILE_PIXELS` that is whole in CSS pixels too. Any other would be rounded, and leave seams. */
export function tileSizeFor(ratio: number): number {
  const first = Math.round(TILE_PIXELS / ratio)
  const sizes = Array.from({ length: 24 }, (_, index) => (first + index) * ratio)
  return Math.round(sizes.find((size) => Math.abs(size - Math.round(size)) < 0.001) ?? TILE_PIXELS)
}

let scratch: CanvasRenderingContext2D | undefined

function scratchOf(size: number): CanvasRenderingContext2D {
  if (scratch?.canvas.width !== size) scratch = createContext(size, size)
  return scratch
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
    this.element.style.transform = `matrix(${linear.join()},${snap(x)},${snap(y)})`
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

  private pixelsAt(tile: Bounds): TilePixels {
    const { painter, ratio, tileSize } = this
    const zoom = this.sheet.scale
    const camera = { x: tile.minX / zoom, y: tile.minY / zoom, zoom }
    let context: CanvasRenderingContext2D | null = null

    const open = (): CanvasRenderingContext2D => {
      if (context) return context
      context = createContext(tileSize, tileSize)
      this.canvases.set(context.canvas, tile)
      this.position(context.canvas, tile)
      this.element.append(context.canvas)
      return context
    }
    return {
      repaint(area, shapes) {
        if (!context && shapes.length === 0 && !painter.fillsEmptyTiles()) return
        const { x, y, width, height } = boxOf(area)
        const [left, top] = [x - tile.minX, y - tile.minY]
        // A clip changes how edges are antialiased, so a part is painted unclipped elsewhere and copied in.
        const isWhole = width === tileSize && height === tileSize
        const target = isWhole ? open() : scratchOf(tileSize)
        painter.paintBackground(target, camera, ratio)
        painter.paintShapes(target, shapes, camera)
        // Browsers put drawing off until the frame ends. Reading a pixel does it now, within the budget.
        if (isWhole) target.getImageData(0, 0, 1, 1)
        else open().putImageData(target.getImageData(left, top, width, height), left, top)
      },
      paintOver(shape) {
        if (!context) painter.paintBackground(open(), camera, ratio)
        painter.paintShapes(open(), [shape], camera)
      },
      release: () => {
        if (!context) return
        this.canvases.delete(context.canvas)
        context.canvas.remove()
        // This frees the pixels without waiting for the garbage collector.
        context.canvas.width = 0
      },
    }
  }
}
