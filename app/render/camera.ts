import { centerOf, heightOf, widthOf, type Bounds } from '../core/board/geometry/bounds'
import { clamp, lerp, type Point } from '../core/board/geometry/point'

/** The board point at the top left of the screen, and CSS pixels per board unit. */
export interface Camera extends Point {
  readonly zoom: number
}

export interface Size {
  readonly width: number
  readonly height: number
}

/** Far enough out to fit the largest board that can be stored. */
const MIN_ZOOM = 1e-6
export const MAX_ZOOM = 32

export function screenToBoard({ x, y, zoom }: Camera, point: Point): Point {
  return { x: x + point.x / zoom, y: y + point.y / zoom }
}

export function boardToScreen({ x, y, zoom }: Camera, point: Point): Point {
  return { x: (point.x - x) * zoom, y: (point.y - y) * zoom }
}

export function viewOf({ x, y, zoom }: Camera, { width, height }: Size): Bounds {
  return { minX: x, minY: y, maxX: x + width / zoom, maxY: y + height / zoom }
}

/** The camera that shows a board point at a screen point. */
export function cameraAt(point: Point, onScreen: Point, wantedZoom: number): Camera {
  const zoom = clamp(wantedZoom, MIN_ZOOM, MAX_ZOOM)
  return { x: point.x - onScreen.x / zoom, y: point.y - onScreen.y / zoom, zoom }
}

/** Part of the way from one view to another. Moving its edges evenly keeps every point on a straight path. */
export function cameraBetween(from: Camera, to: Camera, share: number): Camera {
  return { ...lerp(from, to, share), zoom: 1 / (1 / from.zoom + (1 / to.zoom - 1 / from.zoom) * share) }
}

/** The camera that centres some bounds, with a margin in pixels. */
export function cameraFitting(
  bounds: Bounds,
  { width, height }: Size,
  margin = 0,
  maxZoom = MAX_ZOOM,
): Camera {
  const room = (length: number): number => Math.max(length - 2 * margin, length / 2, 1)
  const zoom = Math.min(room(width) / widthOf(bounds), room(height) / heightOf(bounds), maxZoom)
  return cameraAt(centerOf(bounds), { x: width / 2, y: height / 2 }, zoom)
}
