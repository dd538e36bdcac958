import type { Bounds } from '../../core/board/geometry/bounds'
import type { Cancel } from '../../editor/frame-clock'
import type { Editor } from '../../editor/editor'
import { cameraBetween, cameraFitting, MAX_ZOOM, type Camera } from '../../render/camera'

/** The view covers about two thirds of the way in this time. */
const EASE_MILLISECONDS = 70
const ARRIVED_PIXELS = 0.5

export interface Course {
  readonly bounds: Bounds
  /** In pixels. */
  readonly margin?: number
  readonly maxZoom?: number
  /** It is fitted between the notices and the controls, and not in the whole window. */
  readonly isClear?: boolean
  /** The view jumps there, for someone who has yet to look at anything else. */
  readonly isAtOnce?: boolean
}

export type Steered = Pick<Editor, 'view' | 'clock' | 'pointers' | 'text' | 'toolOverlay'>

/** Keeps an area in view, until the person at the screen moves the view themselves. */
export class Steering {
  private course: Course | null = null
  private cancelStep: Cancel | null = null
  private isMoving = false

  constructor(
    private readonly editor: Steered,
    onTakenOver: () => void = () => {},
  ) {
    editor.view.camera.listen(() => {
      if (this.isMoving || editor.view.isAdapting || !this.course) return
      this.release()
      onTakenOver()
    })
    for (const store of [editor.view.size, editor.view.free, editor.text.current, editor.toolOverlay])
      store.listen(() => this.wake())
  }

  steer(course: Course): void {
    this.course = course
    if (course.isAtOnce) this.step(0)
    else this.wake()
  }

  release(): void {
    this.course = null
  }

  private wake(): void {
    const { clock } = this.editor
    const since = clock.now()
    if (this.course)
      this.cancelStep ??= clock.nextFrame(() => {
        this.cancelStep = null
        this.step(clock.now() - since)
      })
  }

  private step(elapsed: number): void {
    const { view, pointers, text, toolOverlay } = this.editor
    // The board must not slide from under a stroke or a caret.
    const isBusy = (pointers.isDragging && !toolOverlay.get().isPointing) || text.current.get()
    if (!this.course || isBusy) return
    const { bounds, margin, maxZoom, isClear, isAtOnce } = this.course
    const from = view.camera.get()
    const to = isClear
      ? view.fitting(bounds, maxZoom ?? MAX_ZOOM)
      : cameraFitting(bounds, view.size.get(), margin, maxZoom)
    const way = Math.max(
      Math.hypot(to.x - from.x, to.y - from.y) * to.zoom,
      Math.abs(to.zoom / from.zoom - 1) * view.size.get().width,
    )
    if (way === 0) return
    const isLast = isAtOnce || way < ARRIVED_PIXELS || view.reducedMotion()
    const share = 1 - Math.exp(-Math.max(elapsed, 1) / EASE_MILLISECONDS)
    this.move(isLast ? to : cameraBetween(from, to, share))
    // A view that is held at the edge of the board gets no further.
    const { x, y, zoom } = view.camera.get()
    if (!isLast && (x !== from.x || y !== from.y || zoom !== from.zoom)) this.wake()
  }

  private move(camera: Camera): void {
    this.isMoving = true
    this.editor.view.jumpTo(camera)
    this.isMoving = false
  }
}
