import { expand, unionOf, type Bounds } from '../core/board/geometry/bounds'
import { kindOf } from '../core/board/kinds'
import { compareDepth, type Shape } from '../core/board/shape'
import type { Camera } from './camera'
import type { Context } from './context'
import { markedBounds } from './link-mark'
import { LiveCanvas } from './live-canvas'
import type { TilePainter } from './tiles/painters'
import { BLEED_PIXELS, type ShapeSource } from './tiles/sheet'
import type { Viewport } from './viewport'

/**
 * Shows a few moving shapes at their own depth without touching a tile. Whatever is in front of them is painted
 * again, but only onto their own pixels, which gives the picture that painting everything in order would.
 */
export class Patch {
  private readonly canvas: LiveCanvas

  constructor(
    parent: HTMLElement,
    private readonly still: ShapeSource,
    private readonly painter: TilePainter,
  ) {
    this.canvas = new LiveCanvas(parent)
  }

  show(moving: readonly Shape[], viewport: Viewport): void {
    const extent = unionOf(moving.map(markedBounds))
    if (extent)
      this.canvas.show(extent, viewport, (context, camera) => this.paint(context, camera, moving, extent))
    else this.canvas.clear()
  }

  private paint(context: Context, camera: Camera, moving: readonly Shape[], extent: Bounds): void {
    const ids = new Set(moving.map(({ id }) => id))
    const shapes = new Set(moving)
    const painted = new Set(moving)
    for (const shape of moving) {
      for (const other of this.still.search(expand(markedBounds(shape), (2 * BLEED_PIXELS) / camera.zoom))) {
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
  }
}
