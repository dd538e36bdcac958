import { atom, computed, type ReadableAtom } from 'nanostores'
import type { Board } from '../core/board/board'
import {
  boundsOfPoints,
  centerOf,
  cornersOf,
  encloses,
  expand,
  heightOf,
  widthOf,
  type Bounds,
} from '../core/board/geometry/bounds'
import { clamp, type Point } from '../core/board/geometry/point'
import { LIMITS } from '../core/board/shape'
import {
  cameraAt,
  cameraBetween,
  MAX_ZOOM,
  screenToBoard,
  viewOf,
  type Camera,
  type Size,
} from '../render/camera'
import type { Cancel, FrameClock } from './frame-clock'

/** The room left around fitted content, in pixels. At the sides it also clears the workshop's buttons. */
const FIT_MARGIN = { x: 64, y: 20 }
const REVEAL_MARGIN = 20
/** What the header and the toolbar are taken to cover until they have been measured. */
const USUAL_COVER = { top: 60, right: 0, bottom: 60, left: 0 }
/** Where a keyboard leaves fewer pixels than this, the free area reaches under the header. */
const LEAST_FREE = 60
const GLIDE_MILLISECONDS = 220
/** Zooming out stops here, unless the board needs more to fit. */
const USUAL_MIN_ZOOM = 0.05

/** The part of the board that is on screen. */
export class View {
  readonly camera = atom<Camera>({ x: 0, y: 0, zoom: 1 })
  readonly size = atom<Size>({ width: 1280, height: 720 })
  private readonly covered = atom(USUAL_COVER)
  /** The part of the window that no control covers, in screen pixels. */
  readonly free: ReadableAtom<Bounds> = computed([this.size, this.covered], ({ width, height }, covered) => {
    const [maxX, maxY] = [
      Math.max(width - covered.right, LEAST_FREE),
      Math.max(height - covered.bottom, LEAST_FREE),
    ]
    return {
      minX: Math.min(covered.left, maxX - LEAST_FREE),
      minY: Math.min(covered.top, maxY - LEAST_FREE),
      maxX,
      maxY,
    }
  })
  /** True while the camera moves because the screen was turned or a notice came, which is not a person's choice of view. */
  isAdapting = false
  private measured: { readonly size: Size; readonly free: Bounds } | null = null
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

  /** The part of the board that no control covers. */
  freeBounds(camera = this.camera.get()): Bounds {
    return boundsOfPoints(cornersOf(this.free.get()).map((corner) => screenToBoard(camera, corner)))
  }

  /** Where things are placed: the middle of the free area. */
  center(): Point {
    return centerOf(this.freeBounds())
  }

  /** Takes the room that the controls leave. A screen that has been turned goes on showing the same things. */
  setFree({ minX, minY, maxX, maxY }: Bounds): void {
    const [before, size, camera] = [this.measured, this.size.get(), this.camera.get()]
    this.covered.set({ top: minY, right: size.width - maxX, bottom: size.height - maxY, left: minX })
    this.measured = { size, free: this.free.get() }
    if (!before || (size.width - before.size.width) * (size.height - before.size.height) >= 0) return
    if (size.width > size.height === before.size.width > before.size.height) return
    const all = this.board.bounds()
    this.isAdapting = true
    if (all && encloses(viewOf(camera, before.size), all))
      this.jumpTo(this.fitting(all, Math.max(camera.zoom, 1)))
    else this.hold(screenToBoard(camera, centerOf(before.free)), centerOf(this.free.get()), camera.zoom)
    this.isAdapting = false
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

  /** As `panBy`, to get out from under a control. */
  makeWay(pixels: Point): void {
    this.isAdapting = true
    this.panBy(pixels)
    this.isAdapting = false
  }

  /** Shows a board point at a screen point. */
  hold(point: Point, screen: Point, zoom: number): void {
    this.jumpTo(cameraAt(point, screen, this.allowedZoom(zoom)))
  }

  zoomTo(zoom: number): void {
    const middle = centerOf(this.free.get())
    this.glideTo(cameraAt(screenToBoard(this.destination(), middle), middle, this.allowedZoom(zoom)))
  }

  /** One step in (1) or out (-1), landing on round figures. */
  stepZoom(direction: 1 | -1): void {
    this.zoomTo(2 ** ((Math.round(Math.log2(this.destination().zoom) * 2) + direction) / 2))
  }

  /** The camera that shows some bounds in the free area; by default the whole board, at 100 % or less. */
  fitting(bounds = this.board.bounds(), maxZoom = 1): Camera {
    if (!bounds) return { x: 0, y: 0, zoom: 1 }
    const free = this.free.get()
    const width = widthOf(free) - 2 * Math.min(FIT_MARGIN.x, widthOf(free) / 16)
    const height = heightOf(free) - 2 * Math.min(FIT_MARGIN.y, heightOf(free) / 16)
    const zoom = Math.min(width / widthOf(bounds), height / heightOf(bounds), maxZoom)
    return cameraAt(centerOf(bounds), centerOf(free), zoom)
  }

  /** Brings bounds into the free area, moving as little as it can. */
  reveal(bounds: Bounds): void {
    const camera = this.destination()
    const free = this.freeBounds(camera)
    const clear = expand(
      free,
      -Math.min(REVEAL_MARGIN / camera.zoom, widthOf(free) / 16, heightOf(free) / 16),
    )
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
