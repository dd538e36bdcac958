import { expand, heightOf, unionOf, widthOf, type Bounds } from '../core/board/geometry/bounds'
import { kindOf } from '../core/board/kinds'
import { compareDepth, type Shape } from '../core/board/shape'
import { viewOf } from './camera'
import { createContext } from './context'
import { appendDiv } from './elements'
import { markedBounds } from './link-mark'
import { intersection, roundedOut, scaled } from './tiles/areas'
import type { TilePainter } from './tiles/painters'
import { BLEED_PIXELS, type ShapeSource } from './tiles/sheet'
import { scaleOf, type Viewport } from './viewport'

/** The canvas grows by this many pixels at a time, so that most frames keep its size. */
const GRAIN = 32

/**
 * Shows a few moving shapes at their own depth without touching a tile. Whatever is in front of them is painted
 * again, but only onto their own pixels, which gives the picture that painting everything in order would.
 */
export class Patch {
  private readonly element: HTMLElement
  private context: CanvasRenderingContext2D | null = null

  constructor(
    parent: HTMLElement,
    private readonly still: ShapeSource,
    private readonly painter: TilePainter,
  ) {
    this.element = appendDiv(parent, 'sheet')
  }

  show(moving: readonly Shape[], viewport: Viewport): void {
    const scale = scaleOf(viewport)
    const extent = unionOf(moving.map(markedBounds))
    const view = scaled(viewOf(viewport.camera, viewport.size), scale)
    const visible = extent && intersection(expand(scaled(extent, scale), BLEED_PIXELS), view)
    if (!visible) return this.clear()
    const area = roundedOut(visible)
    const context = this.blankFor(area)
    const camera = { x: area.minX / scale, y: area.minY / scale, zoom: scale }
    const ids = new Set(moving.map(({ id }) => id))
    const shapes = new Set(moving)
    const painted = new Set(moving)
    for (const shape of moving) {
      for (const other of this.still.search(expand(markedBounds(shape), (2 * BLEED_PIXELS) / scale))) {
        if (ids.has(other.id)) continue
        if (compareDepth(shape, other) < 0) painted.add(other)
        else if (!kindOf(other).cover) continue
        shapes.add(other)
      }
    }
    const stack = [...shapes].sort(compareDepth)
    const backdrops = this.painter.backdropsIn(extent, stack)
    for (const shape of stack.filter((one) => painted.has(one))) {
      context.globalCompositeOperation = ids.has(shape.id) ? 'source-over' : 'source-atop'
      this.painter.paintShapes(context, [shape], camera, backdrops)
    }
    const [left, top] = [Math.round(area.minX - view.minX), Math.round(area.minY - view.minY)]
    this.element.style.transform = `scale(${1 / viewport.ratio}) translate(${left}px,${top}px)`
  }

  clear(): void {
    this.context?.canvas.remove()
    this.context = null
  }

  private blankFor(area: Bounds): CanvasRenderingContext2D {
    const context = (this.context ??= createContext(1, 1))
    const { canvas } = context
    if (!canvas.isConnected) this.element.append(canvas)
    if (canvas.width < widthOf(area)) canvas.width = widthOf(area) + GRAIN
    if (canvas.height < heightOf(area)) canvas.height = heightOf(area) + GRAIN
    context.clearRect(0, 0, canvas.width, canvas.height)
    return context
  }
}
