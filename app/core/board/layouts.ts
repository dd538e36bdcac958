import { equalityDeep } from 'lib0/function'
import type { Dependencies } from './dependencies'
import { kindOf } from './kinds'
import type { Fit, Widened } from './kinds/kind'
import type { Laid, Shape, Writable } from './shape'
import type { MeasureText } from './text/fonts'

/** The shapes that one refresh has read, and null for those that are gone. */
export type Unsettled = Map<string, Writable<Shape> | null>

/** A stored shape where a layout has put it. */
export function laidOut(shape: Shape, laid: Laid): Writable<Shape> {
  const { x, y, width, height } = laid
  return {
    ...shape,
    x,
    y,
    width,
    height,
    laid,
    angle: 0,
    chosen: { width: shape.width, height: shape.height },
  }
}

/** Its words then stay as they are laid out. The count of a folded branch can change sides. */
const isOnlyMoved = (before: Laid | null, { width, height, depth, count, isHidden }: Laid): boolean =>
  before?.width === width &&
  before.height === height &&
  before.depth === depth &&
  !(count || before.count || isHidden)

/** Lays out tables, columns and mind maps. A key typed in one cell reads and measures no other. */
export class Layouts {
  private readonly stored = new Map<string, Shape | null>()
  private readonly sizes = new WeakMap<Shape, { traits: Parameters<Fit>[1]; size: ReturnType<Fit> }>()
  /** The shape that was last read again, as it was stored before. */
  private forgotten: Shape | null | undefined

  constructor(
    private readonly dependencies: Dependencies,
    private readonly drawn: (id: string) => Shape | undefined,
    private readonly measure: MeasureText,
  ) {}

  forget(id: string): void {
    this.forgotten = this.stored.get(id)
    this.stored.delete(id)
  }

  /** Whether only the words have changed in the shape that was last read again. */
  isRetyped(shape: Shape): boolean {
    const { text, runs, letters } = shape
    return !!this.forgotten && equalityDeep({ ...this.forgotten, text, runs, letters }, shape)
  }

  /** The room that a retyped shape needed before, and needs now. */
  private roomsOf(shape: Shape): ReturnType<Fit>[] {
    const known = this.forgotten && this.sizes.get(this.forgotten)
    return known ? [known.size, this.fit(shape, known.traits)] : []
  }

  /** A retyped shape where it was, if it needs the same room as before and so moves nothing. */
  inSamePlace(shape: Shape): Writable<Shape> | undefined {
    const [[before, now], laid] = [this.roomsOf(shape), this.drawn(shape.id)?.laid]
    if (!before || !laid || !equalityDeep(before, now)) return undefined
    this.stored.set(shape.id, shape)
    return laidOut(shape, laid)
  }

  /** Undefined unless a retyped shape is as high as before. */
  asWidened(shape: Shape): Widened | undefined {
    const [before, now] = this.roomsOf(shape)
    const [laid, parent] = [shape.id, shape.frame ?? ''].map((id) => this.drawn(id)?.laid)
    if (!before || before.height !== now?.height || !laid?.stem || !parent) return undefined
    this.stored.set(shape.id, shape)
    return { shape, laid, parent }
  }

  /** Puts into `unsettled` all that moves because of it, and gives the ids that were not there yet. */
  apply(
    unsettled: Unsettled,
    parents: Iterable<string>,
    read: (id: string) => Shape | null,
    widened?: Widened,
  ): Set<string> {
    const { dependencies } = this
    const latest = (id: string): Shape | null | undefined =>
      unsettled.has(id) ? unsettled.get(id) : this.drawn(id)
    const storedOf = (id: string): Shape | null => {
      const shape = this.stored.get(id) ?? read(id)
      this.stored.set(id, shape)
      return shape
    }
    const lays = (parent: Shape | null | undefined, child: Shape | null | undefined): boolean =>
      !!parent &&
      !!child &&
      !!kindOf(parent).container?.lays?.(child) &&
      (!kindOf(child).container || dependencies.depthOf(child.id) > 0)
    const childrenOf = (parent: Shape): Shape[] =>
      dependencies.childrenOf(parent.id).flatMap((id) => (lays(parent, latest(id)) && storedOf(id)) || [])

    const heads = new Set(parents)
    for (const [id, shape] of unsettled) if (shape && kindOf(shape).container) heads.add(id)
    const moved = new Set<string>()
    for (const id of heads) {
      const [shape, parent] = [latest(id), dependencies.parentOf(id)]
      const arrange = shape && kindOf(shape).container?.arrange
      if (parent !== null && lays(latest(parent), shape)) heads.add(parent)
      else if (arrange)
        arrange(
          storedOf(id) ?? shape,
          childrenOf,
          this.fit,
          (one, laid) => {
            const before = unsettled.has(one.id) ? undefined : this.drawn(one.id)
            if (equalityDeep(laid, before?.laid)) return
            if (!unsettled.has(one.id)) moved.add(one.id)
            const placed = laidOut(one, laid)
            if (before?.label && isOnlyMoved(before.laid, laid)) {
              placed.label = before.label
              placed.caption = before.caption
            }
            unsettled.set(one.id, placed)
          },
          widened,
        )
    }
    return moved
  }

  private readonly fit: Fit = (shape, traits) => {
    const known = this.sizes.get(shape)
    if (known?.traits.depth === traits.depth && known.traits.width === traits.width) return known.size
    const trial = laidOut(shape, { x: 0, y: 0, width: 0, height: 0, ...traits })
    const size = kindOf(shape).layOut?.(trial, this.measure).box ?? trial
    this.sizes.set(shape, { traits, size })
    return size
  }
}
