import type { Board } from '../core/board/board'
import type { Theme } from '../core/board/palette'
import type { Camera, Size } from './camera'
import { appendDiv } from './elements'
import { budgetOf, FrameLoop } from './frame-loop'
import { EVERYWHERE, Scene } from './scene'
import './stage.css'
import { opaquePainter, type Finish } from './tiles/painters'
import { TileLayer } from './tiles/tile-layer'
import { viewportOf, type Viewport } from './viewport'

/** The board itself has first call on a frame. */
const BUDGET_MILLISECONDS = 3
const REST_MILLISECONDS = 200

/** A small view of a board that keeps itself up to date, a little at a time. */
export class Minimap {
  private readonly element: HTMLElement
  private readonly loop = new FrameLoop(() => this.draw())
  private readonly finish: Finish = { theme: 'light', grid: false }
  private readonly scene: Scene
  private readonly layer: TileLayer
  private readonly stopListening: () => void
  private viewport: Viewport | null = null
  private zoomedAt = -Infinity

  /** `host` must be positioned. */
  constructor(host: HTMLElement, board: Board) {
    this.element = appendDiv(host, 'stage')
    this.scene = new Scene(board)
    this.layer = new TileLayer(this.element, this.scene, opaquePainter(this.finish))
    this.stopListening = board.onChange((changes) => {
      this.scene.noteChanges(changes)
      this.loop.request()
    })
  }

  show(camera: Camera, size: Size, theme: Theme): void {
    if (theme !== this.finish.theme) this.scene.invalidate(EVERYWHERE)
    if (this.viewport && camera.zoom !== this.viewport.camera.zoom) this.zoomedAt = performance.now()
    this.finish.theme = theme
    this.viewport = viewportOf(camera, size, devicePixelRatio)
    this.loop.request()
  }

  destroy(): void {
    this.loop.stop()
    this.stopListening()
    this.layer.destroy()
    this.element.remove()
  }

  private draw(): void {
    if (!this.viewport) return
    const isZooming = performance.now() - this.zoomedAt < REST_MILLISECONDS
    this.layer.repair(this.scene.takeDamage())
    if (!this.layer.show(this.viewport, isZooming, budgetOf(BUDGET_MILLISECONDS))) this.loop.request()
    else if (isZooming) this.loop.requestIn(REST_MILLISECONDS)
  }
}
