import {
  boundsOfPoints,
  cornersOf,
  encloses,
  expand,
  heightOf,
  widthOf,
  type Bounds,
} from '../core/board/geometry/bounds'
import { boardToScreen, viewOf, type Camera } from './camera'
import { createContext, type Context } from './context'
import { appendDiv } from './elements'
import { intersection, roundedOut, scaled } from './tiles/areas'
import { BLEED_PIXELS } from './tiles/sheet'
import { scaleOf, type Viewport } from './viewport'

/** How far the canvas reaches beyond its content, in CSS pixels. */
const SLACK = 48

/**
 * A small canvas for what changes on every frame of a gesture. It stays put while its content fits, because
 * moving or changing an element costs a browser more than painting a few shapes does.
 */
export class LiveCanvas {
  private readonly element: HTMLElement
  /** The area is in device pixels on screen. */
  private shown: {
    readonly context: CanvasRenderingContext2D
    readonly area: Bounds
    readonly ratio: number
  } | null = null

  constructor(parent: HTMLElement) {
    this.element = appendDiv(parent, 'sheet')
  }

  /** Shows what `paint` draws within some bounds on the board. Its camera's zoom is in the canvas's own pixels. */
  show(extent: Bounds | null, viewport: Viewport, paint: (context: Context, camera: Camera) => void): void {
    const { camera, size, ratio } = viewport
    const zoom = scaleOf(viewport)
    const visible = extent && intersection(expand(extent, BLEED_PIXELS / zoom), viewOf(camera, size))
    if (!visible) return this.clear()
    const wanted = scaled(
      boundsOfPoints(cornersOf(visible).map((corner) => boardToScreen(camera, corner))),
      ratio,
    )
    if (this.shown?.ratio !== ratio || !encloses(this.shown.area, wanted)) {
      const area = roundedOut(expand(wanted, SLACK * ratio))
      const context = this.shown?.context ?? createContext(1, 1)
      if (!this.shown) this.element.append(context.canvas)
      Object.assign(context.canvas, { width: widthOf(area), height: heightOf(area) })
      this.element.style.transform = `scale(${1 / ratio}) translate(${area.minX}px,${area.minY}px)`
      this.shown = { context, area, ratio }
    }
    const { context, area } = this.shown
    context.clearRect(0, 0, widthOf(area), heightOf(area))
    paint(context, { x: camera.x + area.minX / zoom, y: camera.y + area.minY / zoom, zoom })
  }

  clear(): void {
    this.shown?.context.canvas.remove()
    this.shown = null
  }
}
