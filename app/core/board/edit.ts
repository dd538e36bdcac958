import { nanoid } from 'nanoid'
import { orderKeys } from './document/order'
import type { ShapeStore } from './document/shape-store'
import type { Shape, ShapeInput, ShapePatch } from './shape'

/** 60 random bits: a board of a million shapes has one chance in two million of a clash. */
export const newId = (): string => nanoid(10)

const hasId = (shape: ShapeInput): shape is ShapeInput & { id: string } => shape.id !== undefined

interface Lookup {
  get(id: string): Shape | undefined
  arrowsAt(id: string): Shape[]
}

/** The ways to change shapes, within one transaction. The board shows the result when that ends. */
export class Edit {
  /** The shapes whose latest state is in the store and not yet on the board. */
  private readonly changed = new Set<string>()

  constructor(
    private readonly store: ShapeStore,
    private readonly board: Lookup,
    private frontOrder: string | null,
  ) {}

  /** Adds shapes, and returns the ids of those that were sound. With no `order`, a shape goes in front. */
  add(shapes: readonly ShapeInput[]): string[] {
    const orders = orderKeys(this.frontOrder, null, shapes.length)
    this.frontOrder = orders.at(-1) ?? this.frontOrder
    return shapes.flatMap((shape, index) => {
      const named = hasId(shape) ? shape : { ...shape, id: newId() }
      return this.store.create(named, shape.order ?? orders[index]) ? [named.id] : []
    })
  }

  /** Does nothing if the shape is gone. */
  update(id: string, patch: ShapePatch): void {
    const current = (this.changed.has(id) ? undefined : this.board.get(id)) ?? this.store.read(id)
    if (!current) return
    this.store.update(current, patch)
    this.changed.add(id)
  }

  /** Sets text as someone types it, with their caret where it was before the keystroke. */
  type(id: string, text: string, caret: number): void {
    if (this.board.get(id)) this.store.writeText(id, text, caret)
  }

  /** Removes just these shapes. An arrow that pointed at one stays where it is. */
  remove(ids: Iterable<string>): void {
    const removed = new Set(ids)
    for (const id of removed) {
      for (const arrow of this.board.arrowsAt(id)) {
        if (!removed.has(arrow.id) && !this.changed.has(arrow.id)) this.store.place(arrow)
      }
      this.store.delete(id)
      this.changed.add(id)
    }
  }
}
