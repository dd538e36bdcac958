import type { Board } from '../core/board/board'
import { expand, overlaps, type Bounds } from '../core/board/geometry/bounds'
import type { Shape } from '../core/board/shape'
import type { ShapeChange } from '../core/board/shape-index'
import { LINK_MARK_SIZE, markedBounds } from './link-mark'
import type { Cuts } from './overlay'
import { retypedAreas } from './retyped'
import type { ShapeSource } from './tiles/sheet'

/** How what is shown differs from what is stored. */
export interface Overrides {
  /** Stored shapes to leave out. A set that keeps its identity and its place in the list costs nothing. */
  readonly hidden: readonly ReadonlySet<string>[]
  readonly cuts?: Cuts | null
  /** The shape whose label is left out. */
  readonly editingId: string | null
}

/** What has changed since tiles were last brought up to date. */
export interface Damage {
  readonly added: readonly Shape[]
  readonly areas: readonly Bounds[]
}

export const EVERYWHERE: Bounds = { minX: -Infinity, minY: -Infinity, maxX: Infinity, maxY: Infinity }

/** More new shapes than this at once are cheaper to repaint than to check. */
const MAX_PAINTED_OVER = 8
/** Past this many, as in a background tab where no frame collects them, all is repainted. */
const MAX_AREAS = 4000

export const paintsIn = (bounds: Bounds, shape: Shape): boolean => overlaps(bounds, markedBounds(shape))

/** The areas of the shapes that are in only one of two lists. */
export function areasBetween(before: readonly Shape[], after: readonly Shape[]): Bounds[] {
  const [old, fresh] = [new Set(before), new Set(after)]
  return [...before.filter((shape) => !fresh.has(shape)), ...after.filter((shape) => !old.has(shape))].map(
    markedBounds,
  )
}

/** The shapes that the board's tiles show, and a record of where they have changed. */
export class Scene implements ShapeSource {
  private overrides: Overrides = { hidden: [], editingId: null }
  private readonly added: Shape[] = []
  private areas: Bounds[] = []

  constructor(private readonly board: Pick<Board, 'get' | 'search'>) {}

  search(bounds: Bounds): Shape[] {
    const { hidden, cuts, editingId } = this.overrides
    let shapes = this.board.search(expand(bounds, LINK_MARK_SIZE)).filter((shape) => paintsIn(bounds, shape))
    for (const ids of hidden) if (ids.size > 0) shapes = shapes.filter((shape) => !ids.has(shape.id))
    if (cuts) shapes = shapes.flatMap((shape) => cuts.leftOf(shape, bounds))
    if (editingId === null) return shapes
    // The label stays, with no lines, because an arrow leaves a gap for it.
    return shapes.map((shape) =>
      shape.id === editingId && shape.label ? { ...shape, label: { ...shape.label, lines: [] } } : shape,
    )
  }

  noteChanges(changes: readonly ShapeChange[]): void {
    for (const { before, after } of changes) {
      const retyped =
        changes.length === 1 &&
        before &&
        after &&
        retypedAreas(before, after, after.id === this.overrides.editingId)
      if (retyped) for (const area of retyped) this.invalidate(area)
      else if (!before && after && this.added.length < MAX_PAINTED_OVER) this.added.push(after)
      else for (const shape of [before, after]) this.soil(shape)
    }
  }

  override(next: Overrides): void {
    const last = this.overrides
    this.overrides = next
    for (let index = 0; index < Math.max(last.hidden.length, next.hidden.length); index++) {
      const [before, after] = [last.hidden[index], next.hidden[index]]
      if (before === after) continue
      for (const id of before ?? []) if (!after?.has(id)) this.soil(this.board.get(id))
      for (const id of after ?? []) if (!before?.has(id)) this.soil(this.board.get(id))
    }
    for (const area of next.cuts?.rubbed.slice(last.cuts?.rubbed.length) ?? last.cuts?.strokes ?? [])
      this.invalidate(area)
    if (last.editingId === next.editingId) return
    for (const id of [last.editingId, next.editingId]) if (id !== null) this.soil(this.board.get(id))
  }

  invalidate(area: Bounds): void {
    if (this.areas.length >= MAX_AREAS) this.areas = [EVERYWHERE]
    if (this.areas[0] !== EVERYWHERE) this.areas.push(area)
  }

  takeDamage(): Damage {
    return { added: this.added.splice(0), areas: this.areas.splice(0) }
  }

  private soil(shape: Shape | undefined): void {
    if (shape) this.invalidate(markedBounds(shape))
  }
}
