import { newId } from '../../core/board/new-id'
import { coverOf } from '../../core/board/drawing/appearance'
import { boundsOfPoints, containsPoint, expand } from '../../core/board/geometry/bounds'
import type { Point } from '../../core/board/geometry/point'
import type { Polyline } from '../../core/board/geometry/polyline'
import { isInside, isSolid, isSwept, paintsWithin } from '../../core/board/hit-test'
import { isContainer } from '../../core/board/kinds'
import { extentOf } from '../../core/board/placement'
import { compareDepth, type Shape } from '../../core/board/shape'
import type { Cuts } from '../../render/overlay'
import type { Pointer } from '../input/events'
import { NO_TOOL_OVERLAY, type Parts } from '../parts'
import { CutStroke } from './cut-stroke'
import type { Drag, Tool } from './tool'

const RADIUS_PIXELS = 8

type Erasing = Pick<Parts, 'board' | 'view' | 'toolOverlay' | 'preferences'>

const hides = (shape: Shape, way: Polyline): boolean =>
  !!coverOf(shape, 'light') &&
  way.every((point) => containsPoint(shape.clip ?? shape, point) && isInside(shape, point))

class Erasure implements Drag {
  readonly isFreehand = true
  private erased: ReadonlySet<string> = new Set()
  /** What is left of each stroke that has been cut. */
  private readonly remains = new Map<string, CutStroke>()
  private shown: Cuts | null = null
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
    const near = board.search(expand(boundsOfPoints([from, point]), radius))
    const covers = near.filter((shape) => !this.erased.has(shape.id) && hides(shape, [from, point]))
    const hit = near.filter(
      (shape) =>
        board.mayChange(shape) &&
        (cuts ? shape.ink : !this.erased.has(shape.id) && !this.spared.has(shape)) &&
        !covers.some((cover) => compareDepth(shape, cover) < 0) &&
        isSwept(shape, from, point, radius) &&
        !this.spares(shape, radius),
    )
    if (cuts) for (const stroke of hit) this.cut(stroke, [from, point], radius)
    else if (hit.length > 0) this.erased = new Set([...this.erased, ...hit.map(({ id }) => id)])
    this.last = point
    toolOverlay.set({ erased: this.erased, cuts: this.shown, eraser: { point, radius: RADIUS_PIXELS } })
  }

  release(): void {
    const { board } = this.parts
    const ids = [...new Set([...this.erased, ...this.remains.keys()])].filter(board.get)
    if (ids.length === 0) return
    const pieces = ids.flatMap((id) => (this.erased.has(id) ? [] : (this.remains.get(id)?.pieces() ?? [])))
    board.edit((edit) => {
      edit.remove(ids)
      edit.add(pieces.flatMap((piece) => board.preview({ ...piece, id: newId() }) ?? []))
    })
  }

  private cut(stroke: Shape, way: Polyline, radius: number): void {
    const { board, view } = this.parts
    const left = this.remains.get(stroke.id) ?? new CutStroke(stroke, view.zoom)
    this.remains.set(stroke.id, left)
    this.shown = {
      strokes: [...this.remains.values()].map((one) => one.stroke),
      rubbed: [...(this.shown?.rubbed ?? []), ...left.rub(way, radius)],
      leftOf: (shape, bounds) =>
        this.remains
          .get(shape.id)
          ?.piecesIn(bounds)
          .flatMap((piece) => board.preview(piece) ?? []) ?? [shape],
    }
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
}

export function eraserTool(parts: Erasing): Tool {
  return {
    press: (first) => new Erasure(parts, first),
    hover: ({ point }) => parts.toolOverlay.set({ eraser: { point, radius: RADIUS_PIXELS } }),
    leave: () => parts.toolOverlay.set(NO_TOOL_OVERLAY),
  }
}
