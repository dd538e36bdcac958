import { equalityDeep } from 'lib0/function'
import type { Dependencies } from './dependencies'
import { kindOf } from './kinds'
import type { Fit } from './kinds/kind'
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

/** Lays out tables, columns and mind maps. A key typed in one cell reads and measures no other. */
export class Layouts {
  private readonly stored = new Map<string, Shape | null>()
  private readonly sizes = new WeakMap<Shape, { key: string; size: ReturnType<Fit> }>()

  constructor(
    private readonly dependencies: Dependencies,
    private readonly drawn: (id: string) => Shape | undefined,
    private readonly measure: MeasureText,
  ) {}

  forget(id: string): void {
    this.stored.delete(id)
  }

  /** Puts into `unsettled` all that moves because of it, and gives the ids that were not there yet. */
  apply(unsettled: Unsettled, parents: Iterable<string>, read: (id: string) => Shape | null): Set<string> {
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
        arrange(storedOf(id) ?? shape, childrenOf, this.fit, (one, laid) => {
          if (!unsettled.has(one.id)) {
            if (equalityDeep(laid, this.drawn(one.id)?.laid)) return
            moved.add(one.id)
          }
          unsettled.set(one.id, laidOut(one, laid))
        })
    }
    return moved
  }

  private readonly fit: Fit = (shape, traits) => {
    const [key, known] = [`${traits.width} ${traits.depth}`, this.sizes.get(shape)]
    if (known?.key === key) return known.size
    const trial = laidOut(shape, { x: 0, y: 0, width: 0, height: 0, ...traits })
    const size = kindOf(shape).layOut?.(trial, this.measure).box ?? trial
    this.sizes.set(shape, { key, size })
    return size
  }
}
