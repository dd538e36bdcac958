import type { Camera, Size } from './camera'

/** A camera on a real screen. */
export interface Viewport {
  readonly camera: Camera
  readonly size: Size
  /** Device pixels per CSS pixel. */
  readonly ratio: number
}

/** Device pixels per board unit. */
export const scaleOf = ({ camera, ratio }: Viewport): number => camera.zoom * ratio

export const isSameViewport = (a: Viewport, b: Viewport | null): boolean =>
  a.size === b?.size &&
  a.ratio === b.ratio &&
  a.camera.x === b.camera.x &&
  a.camera.y === b.camera.y &&
  a.camera.zoom === b.camera.zoom

/** Moves the camera by under a device pixel, so that tiles land on whole pixels and stay crisp. */
export function viewportOf({ x, y, zoom }: Camera, size: Size, ratio: number): Viewport {
  const snap = (value: number): number => Math.round(value * zoom * ratio) / (zoom * ratio)
  return { camera: { x: snap(x), y: snap(y), zoom }, size, ratio }
}
