import type { Board } from '../core/board/board'
import { expand, type Bounds } from '../core/board/geometry/bounds'
import { IDENTITY } from '../core/board/geometry/matrix'
import type { Shape } from '../core/board/shape'
import type { ShapeChange } from '../core/board/shape-index'
import type { Arrangement } from './arrangement'
import { LINK_MARK_SIZE } from './link-mark'
import type { Overlay } from './overlay'
import { Patch } from './patch'
import { areasBetween, paintsIn, Scene } from './scene'
import { FloatingLayer } from './tiles/floating-layer'
import { clearPainter, opaquePainter, type Finish } from './tiles/painters'
import { TileLayer } from './tiles/tile-layer'
import type { Viewport } from './viewport'

/** Fewer lifted shapes than this are quicker to go through than the board around them. */
const MAX_LISTED = 3000

/** The board's tiles, the shapes lifted off it, those that float above both, and those that move in place. */
export class ShapeLayers {
  private readonly scene: Scene
  private readonly base: TileLayer
  private readonly liftedLayer: FloatingLayer
  private readonly floatingLayer: FloatingLayer
  private readonly patch: Patch
  private arrangement: Arrangement | null = null
  /** What the upper layers hold. It outlasts its gesture until the board's tiles show the result. */
  private lifted: Overlay['lifted'] = null
  private drafts: readonly Shape[] = []
  private inPlace: readonly Shape[] = []
  private floating: readonly Shape[] = []

  constructor(
    parent: HTMLElement,
    private readonly board: Pick<Board, 'get' | 'getMany' | 'search'>,
    finish: Finish,
  ) {
    this.scene = new Scene(board)
    this.base = new TileLayer(parent, this.scene, opaquePainter(finish))
    const painter = clearPainter(finish, this.scene)
    this.liftedLayer = new FloatingLayer(parent, { search: (bounds) => this.searchLifted(bounds) }, painter)
    this.floatingLayer = new FloatingLayer(
      parent,
      { search: (bounds) => this.floating.filter((shape) => paintsIn(bounds, shape)) },
      painter,
    )
    this.patch = new Patch(parent, this.scene, clearPainter(finish))
  }

  noteChanges(changes: readonly ShapeChange[]): void {
    this.scene.noteChanges(changes)
    const { lifted } = this
    if (!lifted) return
    const carried = changes.filter(({ before }) => before && lifted.ids.has(before.id))
    const shapes = carried.flatMap(({ before, after }) => [before ?? [], after ?? []].flat())
    this.liftedLayer.invalidate(shapes.map((shape) => expand(shape, LINK_MARK_SIZE)))
  }

  /** Has an area painted again on every layer. */
  invalidate(area: Bounds): void {
    this.scene.invalidate(area)
    this.liftedLayer.invalidate([area])
    this.floatingLayer.invalidate([area])
  }

  arrange(arrangement: Arrangement): void {
    this.arrangement = arrangement
    this.scene.override(arrangement.overrides)
  }

  /** Paints until time is up. Returns whether all that is in view is up to date. */
  show(viewport: Viewport, isZooming: boolean, hasTime: () => boolean): boolean {
    const lifted = this.arrangement?.lifted
    const { floating: drafts = [], inPlace = [] } = this.arrangement ?? {}
    // Shapes are painted aloft before they are taken off the board, and the other way round as they land.
    const isLiftedDone = !lifted || this.showLifted(lifted, viewport, isZooming, hasTime)
    const damage = this.scene.takeDamage()
    this.base.repair(damage)
    // What floats takes its colours from what is under it.
    this.floatingLayer.invalidate([...damage.added, ...damage.areas])
    const isBaseDone = this.base.show(viewport, isZooming, hasTime)
    if (!lifted) this.land(viewport, isBaseDone || inPlace.length > 0)
    if (drafts.length + inPlace.length > 0 || isBaseDone || lifted)
      [this.drafts, this.inPlace] = [drafts, inPlace]
    this.patch.show(this.inPlace, viewport)
    return isLiftedDone && isBaseDone
  }

  /** Shows this person's floating drafts, with other people's. There are few, so there is no budget. */
  showFloating(ghosts: readonly Shape[], viewport: Viewport, isZooming: boolean): void {
    const shapes = [...ghosts, ...this.drafts]
    this.floatingLayer.invalidate(areasBetween(this.floating, shapes))
    this.floating = shapes
    if (shapes.length > 0) this.floatingLayer.show(viewport, IDENTITY, isZooming, () => true)
    else this.floatingLayer.clear()
  }

  paintAhead(viewport: Viewport, isMoving: boolean, hasTime: () => boolean): boolean {
    return this.base.paintAhead(viewport, isMoving, hasTime)
  }

  destroy(): void {
    this.base.destroy()
    this.liftedLayer.clear()
    this.floatingLayer.clear()
  }

  private searchLifted(bounds: Bounds): Shape[] {
    if (!this.lifted) return []
    const { ids } = this.lifted
    const near =
      ids.size < MAX_LISTED ? this.board.getMany(ids) : this.board.search(expand(bounds, LINK_MARK_SIZE))
    return near
      .filter((shape) => paintsIn(bounds, shape) && ids.has(shape.id))
      .map((shape) => (shape.clip && !ids.has(shape.frame ?? '') ? { ...shape, clip: null } : shape))
  }

  private showLifted(
    lifted: NonNullable<Overlay['lifted']>,
    viewport: Viewport,
    isZooming: boolean,
    hasTime: () => boolean,
  ): boolean {
    if (lifted.ids !== this.lifted?.ids) this.liftedLayer.clear()
    this.lifted = lifted
    return this.liftedLayer.show(viewport, lifted.matrix, isZooming, hasTime)
  }

  private land(viewport: Viewport, isShownBelow: boolean): void {
    if (!this.lifted) return
    if (isShownBelow) {
      this.liftedLayer.clear()
      this.lifted = null
    } else this.liftedLayer.place(viewport, this.lifted.matrix)
  }
}
