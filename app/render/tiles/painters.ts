import type { Backdrops } from '../../core/board/drawing/backdrops'
import type { Bounds } from '../../core/board/geometry/bounds'
import { CANVAS_COLOR, type Theme } from '../../core/board/palette'
import { compareDepth, type Shape } from '../../core/board/shape'
import { viewOf, type Camera } from '../camera'
import type { Context } from '../context'
import { GRID_SIZE } from '../overlay'
import { paintShapes, type PaintOptions } from '../painter'
import { backdropsAmong } from '../picture-tones'
import type { ShapeSource } from './sheet'

export interface TilePainter {
  /** Whether an area with no shapes has anything to show. */
  fillsEmptyTiles(): boolean
  /** Paints on a blank canvas. */
  paintBackground(context: Context, camera: Camera, ratio: number): void
  /** What lies under the shapes of a board area, which are given back to front. */
  backdropsIn(area: Bounds, shapes: readonly Shape[]): Backdrops
  paintShapes(context: Context, shapes: readonly Shape[], camera: Camera, backdrops: Backdrops): void
}

/** How tiles look. It is read at each paint, so whoever changes it has the tiles painted again. */
export interface Finish extends Pick<PaintOptions, 'picture' | 'absenceOf' | 'marksLinks'> {
  theme: Theme
  grid: boolean
}

const GRID_PAINT: Readonly<Record<Theme, readonly [minor: string, major: string]>> = {
  light: ['#f0f1f2', '#e1e3e8'],
  dark: ['#1e2025', '#2b2e35'],
}
const LINES_PER_MAJOR = 5
/** Closer lines than this, in CSS pixels, give way to every fifth. */
const MIN_GRID_GAP = 8

function paintGrid(context: Context, camera: Camera, ratio: number, theme: Theme): void {
  const { minX, minY, maxX, maxY } = viewOf(camera, context.canvas)
  const thickness = Math.max(1, Math.floor(ratio))
  let gap = GRID_SIZE
  while (gap * camera.zoom < MIN_GRID_GAP * ratio) gap *= LINES_PER_MAJOR
  for (const paint of GRID_PAINT[theme]) {
    const linesBetween = (from: number, to: number): number[] => {
      const [first, start] = [Math.floor(from / gap), Math.round(from * camera.zoom)]
      const length = Math.ceil(to / gap) - first + 1
      return Array.from({ length }, (_, index) => Math.round((first + index) * gap * camera.zoom) - start)
    }
    context.fillStyle = paint
    for (const x of linesBetween(minX, maxX)) context.fillRect(x, 0, thickness, context.canvas.height)
    for (const y of linesBetween(minY, maxY)) context.fillRect(0, y, context.canvas.width, thickness)
    gap *= LINES_PER_MAJOR
  }
}

/** `below` holds the shapes of the layers under this one. */
export function clearPainter(finish: Finish, below?: ShapeSource): TilePainter {
  return {
    fillsEmptyTiles: () => false,
    paintBackground() {},
    backdropsIn: (area, shapes) =>
      backdropsAmong(
        below && shapes.length > 0 ? [...below.search(area).sort(compareDepth), ...shapes] : shapes,
        finish.theme,
      ),
    paintShapes: (context, shapes, camera, backdrops) =>
      paintShapes(context, shapes, { ...finish, camera, backdrops }),
  }
}

export function opaquePainter(finish: Finish): TilePainter {
  return {
    ...clearPainter(finish),
    fillsEmptyTiles: () => finish.grid,
    paintBackground(context, camera, ratio) {
      context.fillStyle = CANVAS_COLOR[finish.theme]
      context.fillRect(0, 0, context.canvas.width, context.canvas.height)
      if (finish.grid) paintGrid(context, camera, ratio, finish.theme)
    },
  }
}
