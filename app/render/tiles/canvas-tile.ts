import { encloses, heightOf, union, widthOf, type Bounds } from '../../core/board/geometry/bounds'
import type { Shape } from '../../core/board/shape'
import type { Camera } from '../camera'
import { createOffscreenContext } from '../context'
import { scaled } from './areas'
import { withoutBuried } from './buried'
import type { TilePainter } from './painters'
import type { TilePixels } from './sheet'

interface Mount {
  attach(canvas: HTMLCanvasElement): void
  detach(canvas: HTMLCanvasElement): void
}

/** A shape takes about as long to paint as it is wide, in pixels, up to a point. A step is a millisecond or so. */
const [MAX_SHAPE_EFFORT, STEP_EFFORT] = [100, 500]

/** A canvas to paint on out of sight, while no repaint has it. */
let spare: OffscreenCanvasRenderingContext2D | null = null
let dot: OffscreenCanvasRenderingContext2D | undefined

function takeScratch(size: number): OffscreenCanvasRenderingContext2D {
  const scratch = spare?.canvas.width === size ? spare : createOffscreenContext(size, size)
  spare = null
  return scratch
}

function* batchesOf(shapes: readonly Shape[], scale: number): Generator<Shape[]> {
  let batch: Shape[] = []
  let effort = 0
  for (const shape of shapes) {
    batch.push(shape)
    effort += Math.min(1 + Math.max(widthOf(shape), heightOf(shape)) * scale, MAX_SHAPE_EFFORT)
    effort += (shape.ink?.length ?? 0) / 4
    if (effort < STEP_EFFORT) continue
    yield batch
    ;[batch, effort] = [[], 0]
  }
  yield batch
}

/**
 * One tile's canvas, which exists only once there is something on it. It holds a finished bitmap, because
 * Chromium copies every 2D canvas on the page in every frame when it has no GPU.
 */
export class CanvasTile implements TilePixels {
  private canvas: HTMLCanvasElement | null = null

  constructor(
    private readonly area: Bounds,
    private readonly camera: Camera,
    private readonly ratio: number,
    private readonly painter: TilePainter,
    private readonly mount: Mount,
  ) {}

  /** A clip would change how edges are antialiased, so shapes are painted whole and then cut to the areas. */
  *repaint(areas: readonly Bounds[], shapes: readonly Shape[]): Generator<void> {
    const { painter, camera } = this
    if (!this.canvas && shapes.length === 0 && !painter.fillsEmptyTiles()) return
    const [size, area] = [widthOf(this.area), areas.reduce(union)]
    const scratch = takeScratch(size)
    painter.paintBackground(scratch, camera, this.ratio)
    const backdrops = painter.backdropsIn(scaled(area, 1 / camera.zoom), shapes)
    for (const batch of batchesOf(withoutBuried(shapes, area, camera.zoom), camera.zoom)) {
      painter.paintShapes(scratch, batch, camera, backdrops)
      // Browsers put drawing off until the frame ends. Reading a pixel does it now, within the budget.
      scratch.getImageData(0, 0, 1, 1)
      yield
    }
    if (!areas.some((one) => encloses(one, this.area))) this.keepAllBut(areas, scratch)
    this.show(scratch)
  }

  paintOver(shape: Shape, under: readonly Shape[]): void {
    const scratch = takeScratch(widthOf(this.area))
    // A tile that was empty is see-through around its first repaint, and a shape would blend differently there.
    this.painter.paintBackground(scratch, this.camera, this.ratio)
    if (this.canvas) scratch.drawImage(this.canvas, 0, 0)
    this.painter.paintShapes(scratch, [shape], this.camera, this.painter.backdropsIn(shape, under))
    this.show(scratch)
  }

  release(): void {
    if (!this.canvas) return
    this.mount.detach(this.canvas)
    // This frees the pixels without waiting for the garbage collector. Null would make a blank tile in their place.
    dot ??= createOffscreenContext(1, 1)
    this.canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(dot.canvas.transferToImageBitmap())
  }

  /** Puts the tile's present pixels around freshly painted areas. */
  private keepAllBut(areas: readonly Bounds[], scratch: OffscreenCanvasRenderingContext2D): void {
    const size = widthOf(this.area)
    scratch.save()
    for (const area of areas) {
      scratch.beginPath()
      scratch.rect(0, 0, size, size)
      scratch.rect(area.minX - this.area.minX, area.minY - this.area.minY, widthOf(area), heightOf(area))
      scratch.clip('evenodd')
    }
    scratch.clearRect(0, 0, size, size)
    if (this.canvas) scratch.drawImage(this.canvas, 0, 0)
    scratch.restore()
  }

  /** Takes the scratch canvas's pixels, which leaves it blank for the next repaint. */
  private show(scratch: OffscreenCanvasRenderingContext2D): void {
    if (!this.canvas) {
      this.canvas = Object.assign(document.createElement('canvas'), { width: 1, height: 1 })
      // A context starts with blank pixels of the canvas's size, so it is made while that is small.
      this.canvas.getContext('bitmaprenderer')
      Object.assign(this.canvas, { width: scratch.canvas.width, height: scratch.canvas.height })
      this.mount.attach(this.canvas)
    }
    this.canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(scratch.canvas.transferToImageBitmap())
    spare = scratch
  }
}
