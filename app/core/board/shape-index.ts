import RBush from 'rbush'
import { overlaps, unionOf, type Bounds } from './geometry/bounds'
import { isFrame, isStack } from './kinds'
import { compareDepth, type Shape } from './shape'

/** One shape's part in a change: added, removed, or replaced by a new version. */
export interface ShapeChange {
  readonly before: Shape | undefined
  readonly after: Shape | undefined
}

/** Past this share of the board, building the tree afresh beats updating it. */
const REBUILD_SHARE = 0.2

/** Finds settled shapes by place, depth and group. Each view is built when first asked for. */
export class ShapeIndex {
  private tree: RBush<Shape> | null = null
  private sorted: readonly Shape[] | null = null
  private frameList: readonly Shape[] | null = null
  private stackList: readonly Shape[] | null = null
  private groups: Map<string, Set<string>> | null = null

  constructor(private readonly shapes: ReadonlyMap<string, Shape>) {}

  all(): readonly Shape[] {
    return (this.sorted ??= [...this.shapes.values()].sort(compareDepth))
  }

  search(bounds: Bounds): Shape[] {
    return this.spatial()
      .search(bounds)
      .filter(({ laid }) => !laid?.isHidden)
  }

  collides(bounds: Bounds): boolean {
    if (this.tree) return this.tree.collides(bounds)
    // Straight after a large edit, this leaves the building of the tree to a later task.
    for (const shape of this.shapes.values()) if (overlaps(shape, bounds)) return true
    return false
  }

  frames(): readonly Shape[] {
    return (this.frameList ??= [...this.shapes.values()].filter(isFrame))
  }

  stacks(): readonly Shape[] {
    return (this.stackList ??= [...this.shapes.values()].filter(isStack))
  }

  bounds(): Bounds | null {
    return this.shapes.size > 0 ? unionOf([this.spatial().toJSON() as Bounds]) : null
  }

  membersOf(group: string): Iterable<string> {
    if (!this.groups) {
      this.groups = new Map()
      for (const after of this.shapes.values()) this.regroup({ before: undefined, after })
    }
    return this.groups.get(group) ?? []
  }

  update(changes: readonly ShapeChange[]): void {
    this.sorted = null
    const touches = (is: typeof isFrame): boolean =>
      changes.some(({ before, after }) => (before && is(before)) || (after && is(after)))
    if (touches(isFrame)) this.frameList = null
    if (touches(isStack)) this.stackList = null
    if (changes.length > this.shapes.size * REBUILD_SHARE) this.tree = null
    if (!this.tree && !this.groups) return
    for (const change of changes) {
      if (change.before) this.tree?.remove(change.before)
      if (change.after) this.tree?.insert(change.after)
      this.regroup(change)
    }
  }

  private spatial(): RBush<Shape> {
    return (this.tree ??= new RBush<Shape>().load([...this.shapes.values()]))
  }

  private regroup({ before, after }: ShapeChange): void {
    const { groups } = this
    if (!groups) return
    for (const group of before?.groups ?? []) {
      const members = groups.get(group)
      if (before && members?.delete(before.id) && members.size === 0) groups.delete(group)
    }
    if (after)
      for (const group of after.groups)
        groups.set(group, (groups.get(group) ?? new Set<string>()).add(after.id))
  }
}
