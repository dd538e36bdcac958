import {
  centerOf,
  cornersOf,
  around,
  expand,
  heightOf,
  widthOf,
  type Bounds,
} from '../core/board/geometry/bounds'
import { add, angleTo, distance, ORIGIN, polar, subtract, type Point } from '../core/board/geometry/point'
import type { Polyline } from '../core/board/geometry/polyline'
import { isBindable } from '../core/board/binding'
import { extentOf } from '../core/board/placement'
import type { Camera } from '../render/camera'
import { GRID_SIZE } from '../render/overlay'
import type { Parts } from './parts'
import { snapToPaper } from './squared-paper'

const SNAP_PIXELS = 6
/** Anything smaller on screen is too small to aim at, and would only make a drag jitter. */
const MIN_TARGET_PIXELS = 20
const MAX_TARGETS = 60
const LEVEL_TOLERANCE = 0.01
const ANGLE_STEP = Math.PI / 12

export interface Snap {
  readonly nudge: Point
  readonly guides: readonly Polyline[]
}

export const NO_SNAP: Snap = { nudge: ORIGIN, guides: [] }

export const snapAngle = (angle: number): number => Math.round(angle / ANGLE_STEP) * ANGLE_STEP

/** The point turned about `from` to the nearest 15 degrees. */
export function snapDirection(from: Point, point: Point): Point {
  return polar(from, snapAngle(angleTo(from, point)), distance(from, point))
}

const keyPoints = (bounds: Bounds): Point[] => [...cornersOf(bounds), centerOf(bounds)]
const offGrid = (value: number): number => Math.round(value / GRID_SIZE) * GRID_SIZE - value

/** Pulls what is dragged into line with the edges and centres of nearby shapes, or else with the grid. */
export class Snapper {
  private onScreen: { readonly camera: Camera; readonly targets: readonly Bounds[] } | null = null

  constructor(
    private readonly parts: Pick<Parts, 'board' | 'view' | 'preferences'>,
    private readonly moving: ReadonlySet<string> = new Set(),
  ) {}

  point(point: Point, axes = { x: true, y: true }): Snap {
    return this.bounds(around(point, 0), axes)
  }

  /** For a point of a line, which squared paper pulls before anything else does. */
  linePoint(point: Point): Snap {
    const onPaper = snapToPaper(this.parts.board, point, this.parts.view.zoom)
    return onPaper ? { nudge: subtract(onPaper, point), guides: [] } : this.point(point)
  }

  bounds(bounds: Bounds, axes = { x: true, y: true }): Snap {
    const { grid, snapToShapes } = this.parts.preferences.get()
    const own = keyPoints(bounds)
    const reach = SNAP_PIXELS / this.parts.view.zoom
    // A nudge to the grid can bring a shape into line too.
    const near = expand(bounds, Math.max(reach, grid ? GRID_SIZE : 0) + LEVEL_TOLERANCE)
    const isInLine = ({ minX, minY, maxX, maxY }: Bounds): boolean =>
      (minX <= near.maxX && maxX >= near.minX) || (minY <= near.maxY && maxY >= near.minY)
    const others = snapToShapes ? this.targetsNear(centerOf(bounds)).filter(isInLine).flatMap(keyPoints) : []
    const nudgeAlong = (axis: 'x' | 'y', edge: number): number => {
      if (!axes[axis]) return 0
      let nearest = Infinity
      for (const level of new Set(own.map((point) => point[axis])))
        for (const other of others)
          if (Math.abs(other[axis] - level) < Math.abs(nearest)) nearest = other[axis] - level
      if (Math.abs(nearest) <= reach) return nearest
      return grid ? offGrid(edge) : 0
    }
    const nudge = { x: nudgeAlong('x', bounds.minX), y: nudgeAlong('y', bounds.minY) }
    const snapped = own.map((point) => add(point, nudge))
    const guidesAlong = (axis: 'x' | 'y', across: 'x' | 'y'): Polyline[] =>
      [...new Set(axes[axis] ? snapped.map((point) => point[axis]) : [])].flatMap((level) => {
        const isLevel = (point: Point): boolean => Math.abs(point[axis] - level) < LEVEL_TOLERANCE
        if (!others.some(isLevel)) return []
        return [[...others, ...snapped].filter(isLevel).sort((a, b) => a[across] - b[across])]
      })
    return { nudge, guides: [...guidesAlong('x', 'y'), ...guidesAlong('y', 'x')] }
  }

  private targetsNear(point: Point): readonly Bounds[] {
    const { board, view } = this.parts
    const camera = view.camera.get()
    if (this.onScreen?.camera !== camera) {
      const isLarge = (bounds: Bounds): boolean =>
        Math.max(widthOf(bounds), heightOf(bounds)) * camera.zoom >= MIN_TARGET_PIXELS
      const shapes = board
        .search(view.bounds())
        .filter((shape) => isLarge(shape) && isBindable(shape) && !this.moving.has(shape.id))
      this.onScreen = { camera, targets: shapes.map(extentOf) }
    }
    const { targets } = this.onScreen
    if (targets.length <= MAX_TARGETS) return targets
    return targets
      .map((target) => ({ target, farness: distance(centerOf(target), point) }))
      .sort((a, b) => a.farness - b.farness)
      .slice(0, MAX_TARGETS)
      .map(({ target }) => target)
  }
}
