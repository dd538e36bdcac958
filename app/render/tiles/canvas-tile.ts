import { boxOf, heightOf, widthOf, type Bounds } from '../../board/geometry/bounds'
import type { Shape } from '../../board/shape'
import type { Camera } from '../camera'
import { createContext } from '../context'
import type { TilePainter } from './painters'
import type { TilePixels } from './sheet'

interface Mount {
  attach(canvas: HTMLCanvasElement): void
  detach(canvas: HTMLCanvasElement): void
}

/** A shape takes about as long to paint as it is wide, in pixels, up to a point. A step is a millisecond or so. */
const [MAX_SHAPE_EFFORT, STEP_EFFORT] = [100, 500]

/** A canvas to paint on out of sight, while no repaint has it. */
let spare: CanvasRenderingContext2D | null = null

function takeScratch(size: number): CanvasRenderingContext2D {
  const scratch = spare?.canvas.width === size ? spare : createContext(size, size)
  spare = null
  return scratch
}

function* batchesOf(shapes: readonly Shape[], scale: number): Generator<Shape[]> {
  let batch: Shape[] = []
  let effort = 0
  for (const shape of shapes) {
    batch.push(shape)
    effort += Math.min(1 + Math.max(widthOf(shape), heightOf(shape)) * scale, MAX_SHAPE_EFFORT)
    if (effort < STEP_EFFORT) continue
    yield batch
    ;[batch, effort] = [[], 0]
  }
  yield batch
}

/** One tile's canvas, which exists only once there is something on it. */
export class CanvasTile implements TilePixels {
  private context: CanvasRenderingContext2D | null = null

  constructor(
    private readonly area: Bounds,
    private readonly camera: Camera,
    private readonly ratio: number,
    private readonly painter: TilePainter,
    private readonly mount: Mount,
  ) {}

  /** A clip would change how edges are antialiased, so shapes are painted whole and the area is copied in. */
  *repaint(area: Bounds, shapes: readonly Shape[]): Generator<void> {
    const { painter, camera } = this
    if (!this.context && shapes.length === 0 && !painter.fillsEmptyTiles()) return
    const size = widthOf(this.area)
    const scratch = takeScratch(size)
    painter.paintBackground(scratch, camera, this.ratio)
    for (const batch of batchesOf(shapes, camera.zoom)) {
      painter.paintShapes(scratch, batch, camera)
      // Browsers put drawing off until the frame ends. Reading a pixel does it now, within the budget.
      scratch.getImageData(0, 0, 1, 1)
      yield
    }
    const { x, y, width, height } = boxOf(area)
    if (!this.context && width === size && height === size) return void this.adopt(scratch)
    const [left, top] = [x - this.area.minX, y - this.area.minY]
    const context = this.context ?? this.adopt(createContext(size, size))
    context.putImageData(scratch.getImageData(left, top, width, height), left, top)
    spare = scratch
  }

  paintOver(shape: Shape): void {
    const isNew = !this.context
    const context = this.context ?? this.adopt(takeScratch(widthOf(this.area)))
    if (isNew) this.painter.paintBackground(context, this.camera, this.ratio)
    this.painter.paintShapes(context, [shape], this.camera)
  }

  release(): void {
    if (!this.context) return
    this.mount.detach(this.context.canvas)
    // This frees the pixels without waiting for the garbage collector.
    this.context.canvas.width = 0
  }

  private adopt(context: CanvasRenderingContext2D): CanvasRenderingContext2D {
    this.context = context
    this.mount.attach(context.canvas)
    return context
  }
}
