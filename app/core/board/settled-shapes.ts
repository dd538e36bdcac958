import { Dependencies } from './dependencies'
import type { ShapeStore } from './document/shape-store'
import { isContainer, kindOf } from './kinds'
import { Layouts, type Unsettled } from './layouts'
import { settle, settlePlace, settleText } from './settle'
import { CONTENT_LAYER, isPlaced, LIMITS, type Shape, type Writable } from './shape'
import type { ShapeChange } from './shape-index'
import type { MeasureText } from './text/fonts'

/** Shapes that were read ahead of a refresh, and null for those that are gone. */
export type Prepared = Unsettled

/** The shapes on a board as they are drawn, kept in step with the store. */
export class SettledShapes {
  readonly byId = new Map<string, Shape>()
  readonly dependencies = new Dependencies()
  /** What covered frames hold, while that is hidden. These shapes are not on the board, and are not settled. */
  readonly withheld = new Map<string, Shape>()
  hidesCovered = false
  /** Containers that were deleted, and stay for a shape that was put in them or written in meanwhile. */
  private kept = new Set<string>()
  private readonly layouts: Layouts

  constructor(
    private readonly store: ShapeStore,
    private readonly measure: MeasureText,
  ) {
    this.layouts = new Layouts(this.dependencies, this.get, measure)
  }

  readonly get = (id: string): Shape | undefined => this.byId.get(id)

  isKeptForContent(id: string): boolean {
    return this.kept.has(id)
  }

  /** Does the part of a refresh that depends on no other shape, and changes nothing. */
  preparer(): (id: string) => Writable<Shape> | null {
    const reader = this.store.reader()
    return (id) => {
      const shape = this.store.isDeleted(id) ? null : reader(id)
      const mayBeWithheld = this.hidesCovered && shape?.frame
      if (shape && !shape.points && !isContainer(shape) && !mayBeWithheld) settleText(shape, this.measure)
      return shape
    }
  }

  /** Reads shapes again, and with them all that leans on them. */
  refresh(ids: Iterable<string>, prepared?: Prepared): ShapeChange[] {
    const unsettled = this.read(ids, prepared)
    if (this.hidesCovered) this.withhold(unsettled)
    const changes: ShapeChange[] = []
    const [containers, plain, lines]: [Writable<Shape>[], Writable<Shape>[], Writable<Shape>[]] = [[], [], []]
    for (const [id, shape] of unsettled) {
      if (shape) (shape.layer < CONTENT_LAYER ? containers : shape.points ? lines : plain).push(shape)
      else {
        const before = this.byId.get(id)
        if (this.byId.delete(id)) changes.push({ before, after: undefined })
      }
    }
    // What is yet to be settled may have been of another kind before. A fresh reader would not find it either.
    const find = (id: string): Shape | undefined => {
      const shape = this.get(id)
      return shape === (unsettled.get(id) ?? shape) ? shape : undefined
    }
    // Containers hold shapes, and shapes and lines hold arrows, so they are settled in that order.
    lines.sort((a, b) => +!!kindOf(a).tiesEnds - +!!kindOf(b).tiesEnds)
    for (const shape of this.outermostFirst(containers).concat(plain, lines)) {
      const after = shape.label ? settlePlace(shape, find) : settle(shape, find, this.measure)
      changes.push({ before: this.byId.get(shape.id), after })
      this.byId.set(shape.id, shape)
    }
    return changes
  }

  /** Whether a covered frame holds a shape, at any depth. */
  isUnderCover({ frame }: Shape, latest?: Unsettled): boolean {
    for (let depth = 0; frame !== null && depth < LIMITS.containerDepth; depth++) {
      const parent: Shape | undefined = latest?.get(frame) ?? this.withheld.get(frame) ?? this.get(frame)
      if (parent?.covered) return true
      frame = parent?.frame ?? null
    }
    return false
  }

  private withhold(unsettled: Unsettled): void {
    for (const [id, shape] of unsettled) {
      // Moving or deleting the frame would leave its hidden content behind.
      if (shape?.covered) shape.locked = true
      if (!shape || !this.isUnderCover(shape, unsettled)) continue
      this.withheld.set(id, shape)
      unsettled.set(id, null)
    }
  }

  private read(ids: Iterable<string>, prepared?: Prepared): Unsettled {
    const { store, dependencies } = this
    const reader = store.reader()
    const unsettled: Unsettled = new Map()
    const parents = new Set<string>()
    const read = (id: string): void => {
      let shape = this.kept.has(id) ? reader(id) : unsettled.has(id) ? undefined : prepared?.get(id)
      if (shape === undefined) shape = store.isDeleted(id) ? null : reader(id)
      const parent = dependencies.parentOf(id)
      if (parent !== null) parents.add(parent)
      if (shape?.frame) parents.add(shape.frame)
      dependencies.set(id, shape)
      this.layouts.forget(id)
      this.withheld.delete(id)
      unsettled.set(id, shape)
    }
    for (const id of ids) read(id)
    for (const id of this.keepContainers(unsettled, parents)) read(id)
    const [first] = unsettled.values()
    const typed = unsettled.size === 1 && first && this.layouts.isRetyped(first) ? first : undefined
    const inPlace = typed && !dependencies.hasDependents(typed.id) && this.layouts.inSamePlace(typed)
    if (inPlace) return unsettled.set(inPlace.id, inPlace)
    const widened = typed && this.layouts.asWidened(typed)
    // The map grows as it is walked: a container's content, then the arrows on that.
    if (this.byId.size > 0)
      for (const id of unsettled.keys())
        for (const dependent of dependencies.dependentsOf(id)) {
          // Typing in a topic can only move its branch, which the layout sees to.
          const drawn = id === typed?.id && this.get(dependent)
          if (!unsettled.has(dependent) && !(drawn && isPlaced(drawn))) read(dependent)
        }
    const moved = this.layouts.apply(unsettled, parents, reader, widened)
    for (const id of moved)
      for (const dependent of dependencies.dependentsOf(id))
        if (!unsettled.has(dependent) && !this.get(dependent)?.laid) {
          read(dependent)
          moved.add(dependent)
        }
    return unsettled
  }

  /** Works out which deleted containers stay, and gives those for which that has changed. */
  private keepContainers(changed: Unsettled, parents: Iterable<string>): string[] {
    const { store, dependencies } = this
    const candidates: (string | null)[] = [...this.kept, ...parents]
    for (const [id, shape] of changed) if (!shape && dependencies.hasDependents(id)) candidates.push(id)
    const kept = new Set<string>()
    for (let id of candidates) {
      if (id === null || !store.isDeleted(id)) continue
      if (!dependencies.childrenOf(id).some((child) => !store.isDeleted(child))) continue
      while (id !== null && !kept.has(id) && store.isDeleted(id)) {
        const shape: Shape | null = store.read(id)
        if (!shape || !isContainer(shape)) break
        kept.add(id)
        id = shape.frame
      }
    }
    const before = this.kept
    this.kept = kept
    return [...before, ...kept].filter((id) => before.has(id) !== kept.has(id))
  }

  private outermostFirst(containers: readonly Writable<Shape>[]): Writable<Shape>[] {
    const depths = new Map<Shape, number>()
    for (const shape of containers) {
      const depth = this.dependencies.depthOf(shape.id)
      if (depth === 0) shape.frame = null
      depths.set(shape, depth)
    }
    return containers.toSorted((a, b) => (depths.get(a) ?? 0) - (depths.get(b) ?? 0))
  }
}
