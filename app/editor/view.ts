import { atom } from 'nanostores'
import type { Board } from '../core/board/board'
import { centerOf, encloses, expand, heightOf, widthOf, type Bounds } from '../core/board/geometry/bounds'
import { clamp, type Point } from '../core/board/geometry/point'
import { LIMITS } from '../core/board/shape'
import {
  cameraAt,
  cameraBetween,
  cameraFitting,
  MAX_ZOOM,
  screenToBoard,
  viewOf,
  type Camera,
  type Size,
} from '../render/camera'
import type { Cancel, FrameClock } from './frame-clock'

/** Keeps fitted content clear of the toolbars. */
const FIT_MARGIN = 76
const GLIDE_MILLISECONDS = 220
/** Zooming out stops here, unless the board needs more to fit. */
const USUAL_MIN_ZOOM = 0.05

/** The part of the board that is on screen. */
export class View {
  readonly camera = atom<Camera>({ x: 0, y: 0, zoom: 1 })
  readonly size = atom<Size>({ width: 1280, height: 720 })
  private gliding: { readonly to: Camera; readonly cancel: Cancel } | null = null

  constructor(
    private readonly board: Pick<Board, 'bounds'>,
    private readonly clock: FrameClock,
    readonly reducedMotion: () => boolean,
  ) {}

  get zoom(): number {
    return this.camera.get().zoom
  }

  bounds(): Bounds {
    return viewOf(this.camera.get(), this.size.get())
  }

  center(): Point {
    return centerOf(this.bounds())
  }

  toBoard(screen: Point): Point {
    return screenToBoard(this.camera.get(), screen)
  }

  jumpTo(camera: Camera): void {
    this.gliding?.cancel()
    this.gliding = null
    this.show(camera)
  }

  glideTo(to: Camera): void {
    if (this.reducedMotion()) return this.jumpTo(to)
    const from = this.camera.get()
    const started = this.clock.now()
    const step = (): void => {
      const progress = (this.clock.now() - started) / GLIDE_MILLISECONDS
      if (progress >= 1) return this.jumpTo(to)
      this.show(cameraBetween(from, to, 1 - (1 - progress) ** 3))
      this.gliding = { to, cancel: this.clock.nextFrame(step) }
    }
    this.gliding?.cancel()
    this.gliding = { to, cancel: this.clock.nextFrame(step) }
  }

  /** Moves the view by screen pixels. */
  panBy(pixels: Point): void {
    const { x, y, zoom } = this.camera.get()
    this.jumpTo({ x: x + pixels.x / zoom, y: y + pixels.y / zoom, zoom })
  }

  /** Shows a board point at a screen point. */
  hold(point: Point, screen: Point, zoom: number): void {
    this.jumpTo(cameraAt(point, screen, this.allowedZoom(zoom)))
  }

  zoomTo(zoom: number): void {
    const middle = { x: this.size.get().width / 2, y: this.size.get().height / 2 }
    this.glideTo(cameraAt(screenToBoard(this.destination(), middle), middle, this.allowedZoom(zoom)))
  }

  /** One step in (1) or out (-1), landing on round figures. */
  stepZoom(direction: 1 | -1): void {
    this.zoomTo(2 ** ((Math.round(Math.log2(this.destination().zoom) * 2) + direction) / 2))
  }

  /** The camera that shows some bounds; by default the whole board, at 100 % or less. */
  fitting(bounds = this.board.bounds(), maxZoom = 1): Camera {
    if (!bounds) return { x: 0, y: 0, zoom: 1 }
    const size = this.size.get()
    return cameraFitting(bounds, size, Math.min(FIT_MARGIN, size.width / 16 + 8), maxZoom)
  }

  /** Brings bounds on screen, moving as little as it can. */
  reveal(bounds: Bounds): void {
    const camera = this.destination()
    const whole = viewOf(camera, this.size.get())
    const clear = expand(whole, -Math.min(FIT_MARGIN / camera.zoom, widthOf(whole) / 8, heightOf(whole) / 8))
    if (encloses(clear, bounds)) return
    if (widthOf(bounds) > widthOf(clear) || heightOf(bounds) > heightOf(clear)) {
      return this.glideTo(this.fitting(bounds, camera.zoom))
    }
    const x = camera.x + clamp(0, bounds.maxX - clear.maxX, bounds.minX - clear.minX)
    const y = camera.y + clamp(0, bounds.maxY - clear.maxY, bounds.minY - clear.minY)
    this.glideTo({ x, y, zoom: camera.zoom })
  }

  private destination(): Camera {
    return this.gliding?.to ?? this.camera.get()
  }

  private allowedZoom(zoom: number): number {
    if (zoom >= USUAL_MIN_ZOOM) return Math.min(zoom, MAX_ZOOM)
    return Math.max(zoom, Math.min(USUAL_MIN_ZOOM, this.fitting().zoom / 2, this.zoom))
  }

  private show({ x, y, zoom }: Camera): void {
    if (!Number.isFinite(x + y + zoom)) return
    const { width, height } = this.size.get()
    const limit = LIMITS.coordinate
    this.camera.set({
      x: clamp(x, -limit - width / zoom, limit),
      y: clamp(y, -limit - height / zoom, limit),
      zoom,
    })
  }
}
