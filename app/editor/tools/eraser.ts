import { newId } from '../../core/board/new-id'
import { coverOf } from '../../core/board/drawing/appearance'
import { boundsOfPoints, containsPoint, expand, overlaps } from '../../core/board/geometry/bounds'
import { distance, lerp, type Point } from '../../core/board/geometry/point'
import { distanceTo, lengthOf, segmentsOf, type Polyline } from '../../core/board/geometry/polyline'
import { isInside, isSolid, isSwept, paintsWithin } from '../../core/board/hit-test'
import { packInk, unpackInk, type InkSample } from '../../core/board/ink'
import { isContainer } from '../../core/board/kinds'
import { inkDiameter } from '../../core/board/kinds/stroke'
import { extentOf, toBoard } from '../../core/board/placement'
import { compareDepth, type Shape } from '../../core/board/shape'
import type { Pointer } from '../input/events'
import { NO_TOOL_OVERLAY, type Parts } from '../parts'
import type { Drag, Tool } from './tool'

const RADIUS_PIXELS = 8
const MAX_STEPS_PER_SEGMENT = 2000

type Erasing = Pick<Parts, 'board' | 'view' | 'toolOverlay' | 'preferences'>

function samplesOnBoard(shape: Shape): InkSample[] {
  return unpackInk(shape).map(({ x, y, pressure }) => ({
    ...toBoard(shape, { x: shape.flipX ? shape.width - x : x, y: shape.flipY ? shape.height - y : y }),
    pressure,
  }))
}

/** The runs of a stroke that lie farther than `radius` from the eraser's way. */
function cut(samples: readonly InkSample[], way: Polyline, radius: number): InkSample[][] {
  const swept = expand(boundsOfPoints(way), radius)
  const runs: InkSample[][] = [[]]
  const visit = (sample: InkSample): void => {
    if (distanceTo(way, sample) > radius) runs.at(-1)?.push(sample)
    else if (runs.at(-1)?.length) runs.push([])
  }
  samples.slice(0, 1).forEach(visit)
  for (const [from, to] of segmentsOf(samples)) {
    // Samples can lie far apart, so a segment near the eraser is taken in small steps.
    const isNear = overlaps(swept, boundsOfPoints([from, to]))
    const steps = isNear ? Math.min(Math.ceil((distance(from, to) * 3) / radius), MAX_STEPS_PER_SEGMENT) : 1
    for (let step = 1; step <= steps; step++)
      visit({ ...lerp(from, to, step / steps), pressure: to.pressure })
  }
  return runs.filter((run) => lengthOf(run) > radius / 4)
}

const hides = (shape: Shape, way: Polyline): boolean =>
  !!coverOf(shape, 'light') &&
  way.every((point) => containsPoint(shape.clip ?? shape, point) && isInside(shape, point))

class Erasure implements Drag {
  readonly isFreehand = true
  private erased: ReadonlySet<string> = new Set()
  /** What is left of each stroke that has been cut. */
  private readonly remains = new Map<string, readonly Shape[]>()
  private readonly spared = new Set<Shape>()
  private last: Point

  constructor(
    private readonly parts: Erasing,
    first: Pointer,
  ) {
    this.last = first.point
    this.move(first)
  }

  move({ point }: Pointer): void {
    const { board, view, toolOverlay, preferences } = this.parts
    const radius = RADIUS_PIXELS / view.zoom
    const [from, cuts] = [this.last, preferences.get().eraserCuts]
    const isHit = (shape: Shape): boolean => isSwept(shape, from, point, radius)
    const near = board.search(expand(boundsOfPoints([from, point]), radius))
    const covers = near.filter((shape) => !this.erased.has(shape.id) && hides(shape, [from, point]))
    const hit = near.filter(
      (shape) =>
        board.mayChange(shape) &&
        (cuts ? shape.ink : !this.erased.has(shape.id) && !this.spared.has(shape)) &&
        !covers.some((cover) => compareDepth(shape, cover) < 0) &&
        isHit(shape) &&
        !this.spares(shape, radius),
    )
    for (const stroke of cuts ? hit : []) {
      const pieces = this.remains.get(stroke.id) ?? [stroke]
      this.remains.set(
        stroke.id,
        pieces.flatMap((piece) => (isHit(piece) ? this.split(piece, [from, point], radius) : piece)),
      )
    }
    if (hit.some(({ id }) => !this.erased.has(id)))
      this.erased = new Set([...this.erased, ...hit.map(({ id }) => id)])
    this.last = point
    toolOverlay.set({
      erased: this.erased,
      drafts: [...this.remains.values()].flat(),
      eraser: { point, radius: RADIUS_PIXELS },
    })
  }

  release(): void {
    const { board } = this.parts
    const ids = [...this.erased].filter(board.get)
    if (ids.length === 0) return
    board.edit((edit) => {
      edit.remove(ids)
      edit.add(ids.flatMap((id) => this.remains.get(id) ?? []))
    })
  }

  /** The eraser is for marks. It leaves frames and tables, and whatever has something drawn on it. */
  private spares(shape: Shape, radius: number): boolean {
    const reach = expand(extentOf(shape), radius)
    const isOnIt = (other: Shape): boolean =>
      compareDepth(shape, other) < 0 &&
      other.start?.shape !== shape.id &&
      other.end?.shape !== shape.id &&
      // The eraser can touch both a shape and a stroke beside it. Notes in a row are not on each other.
      paintsWithin(other, isSolid(other) ? expand(reach, -2 * radius) : reach)
    const isSpared =
      isContainer(shape) || !!shape.slot || (isSolid(shape) && this.parts.board.search(reach).some(isOnIt))
    if (isSpared) this.spared.add(shape)
    return isSpared
  }

  private split(stroke: Shape, way: Polyline, radius: number): Shape[] {
    const { board, view } = this.parts
    const upright = { ...stroke, angle: 0, flipX: false, flipY: false }
    const runs = cut(samplesOnBoard(stroke), way, radius + inkDiameter(stroke) / 2)
    return runs.flatMap(
      (run) => board.preview({ ...upright, ...packInk(run, Math.max(1, view.zoom)), id: newId() }) ?? [],
    )
  }
}

export function eraserTool(parts: Erasing): Tool {
  return {
    press: (first) => new Erasure(parts, first),
    hover: ({ point }) => parts.toolOverlay.set({ eraser: { point, radius: RADIUS_PIXELS } }),
    leave: () => parts.toolOverlay.set(NO_TOOL_OVERLAY),
  }
}
