import { distance, lerp, type Point } from '../../core/board/geometry/point'
import type { View } from '../view'

/** Fingers that only mean to pan still drift apart by about this share. */
const ZOOM_SLACK = 0.08

/** Keeps the board under two fingers. Returns the function to call as they move. */
export function startPinch(view: View, first: Point, second: Point): (first: Point, second: Point) => void {
  const held = view.toBoard(lerp(first, second, 0.5))
  const startZoom = view.zoom
  const startSpread = distance(first, second) || 1
  let isZooming = false
  return (a, b) => {
    const growth = distance(a, b) / startSpread
    isZooming ||= Math.abs(growth - 1) > ZOOM_SLACK
    view.hold(held, lerp(a, b, 0.5), isZooming ? startZoom * growth : startZoom)
  }
}
