import { MAX_ACTIVITY_IDS } from '../../core/board/activity'
import type { FindShape } from '../../core/board/binding'
import type { Board } from '../../core/board/board'
import { around, type Bounds } from '../../core/board/geometry/bounds'
import { isTranslation, type Matrix } from '../../core/board/geometry/matrix'
import { ORIGIN, type Point } from '../../core/board/geometry/point'
import { compareDepth, type Shape } from '../../core/board/shape'
import { movedWith } from '../../core/board/moves'
import type { ToolOverlay } from '../tool-overlay'
import { extentOfAll } from '../../core/board/placement'
import { TrailingArrows } from './trailing-arrows'

/** Up to this many shapes are laid out afresh on every frame; more are shown as a stretched picture. */
const MAX_DRAFTS = 150
/** In a resize or a turn, up to this many arrows find their way; more are drawn plainly until it ends. */
const MAX_TIDIED = 40

/** Shapes picked up by a drag, shown under a matrix until they are put down. */
export class Lift {
  readonly ids: ReadonlySet<string>
  readonly extent: Bounds
  private readonly listed: readonly string[]
  /** Arrows that stay behind with an end on a lifted shape. */
  private readonly followers: readonly Shape[]
  private readonly trailing: TrailingArrows

  constructor(
    private readonly board: Board,
    private readonly shapes: readonly Shape[],
  ) {
    this.ids = new Set(shapes.map((shape) => shape.id))
    this.extent = extentOfAll(shapes) ?? around(ORIGIN, 0)
    this.listed = shapes.slice(0, MAX_ACTIVITY_IDS).map((shape) => shape.id)
    const arrows = new Set(shapes.flatMap((shape) => board.arrowsAt(shape.id)))
    this.followers = [...arrows].filter((arrow) => !this.ids.has(arrow.id)).slice(0, MAX_DRAFTS)
    this.trailing = new TrailingArrows(this.followers, this.ids)
  }

  overlayAt(matrix: Matrix): ToolOverlay {
    const { board, ids } = this
    const moved = (shape: Shape): Shape =>
      ids.has(shape.id) ? { ...shape, ...movedWith(shape, matrix, ids, board) } : shape
    const find: FindShape = (id) => {
      const shape = board.get(id)
      return shape && moved(shape)
    }
    const isPicture = isTranslation(matrix) || this.shapes.length > MAX_DRAFTS
    const redraw = (shapes: readonly Shape[]): Shape[] =>
      shapes.flatMap((shape) => board.preview(moved(shape), find) ?? [])
    let drafts: Shape[]
    if (this.shapes.length > MAX_DRAFTS) drafts = redraw(this.followers)
    else if (isPicture) drafts = this.followersAt({ x: matrix[4], y: matrix[5] }, redraw)
    else {
      drafts = redraw([...this.shapes, ...this.followers])
      if (drafts.filter(({ points }) => points).length <= MAX_TIDIED) drafts = board.tidied(drafts)
    }
    return {
      busy: true,
      lifted: isPicture ? { ids, matrix } : null,
      drafts: drafts.sort(compareDepth),
      gesture: { kind: 'transform', ids: this.listed, bounds: this.extent, matrix },
    }
  }

  private followersAt(offset: Point, redraw: (shapes: readonly Shape[]) => Shape[]): Shape[] {
    if (this.followers.length === 0) return []
    const { x, y } = offset
    const carried = this.shapes.map((shape) => ({
      ...shape,
      ...{ x: shape.x + x, minX: shape.minX + x, maxX: shape.maxX + x },
      ...{ y: shape.y + y, minY: shape.minY + y, maxY: shape.maxY + y },
    }))
    const waiting = this.trailing.waiting(offset)
    const due = this.followers.filter(({ id }) => !waiting.some((arrow) => arrow.id === id))
    const routed = this.board.tidied(redraw(due), [...carried, ...waiting])
    this.trailing.noteRouted(routed, offset)
    return [...routed, ...waiting]
  }
}
