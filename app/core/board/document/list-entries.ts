import { equalityDeep } from 'lib0/function'
import type * as Y from 'yjs'
import type { Journal } from './journal'
import { ShapeEntries } from './shape-entries'

/**
 * A list in a shape, such as its tags. Each item that changes has an entry, which overrides what the shape was made
 * with, so that changes to different items all survive.
 */
export class ListEntries extends ShapeEntries {
  constructor(
    map: Y.Map<unknown>,
    private readonly journal: Journal,
    /** By their names. */
    private readonly madeWith: (id: string) => [name: string, value: unknown][],
    /** The entry of an item that is not in the list. */
    private readonly absent: unknown,
    private readonly isSound: (name: string, value: unknown) => boolean = () => true,
  ) {
    super(map)
  }

  /** The latest value of each item that a shape has or had. */
  itemsOf(id: string): Map<string, unknown> {
    const items = new Map(this.madeWith(id))
    for (const key of this.keysOf(id)) {
      const [name, value] = [this.nameIn(key), this.map.get(key)]
      if (this.isSound(name, value)) items.set(name, value)
    }
    return items
  }

  /** Undo writes the earlier value out, since a shape that was brought back meanwhile is made with its later items. */
  set(id: string, name: string, value: unknown): void {
    const [key, before] = [this.keyFor(id, name), this.itemsOf(id).get(name) ?? this.absent]
    if (equalityDeep(before, value)) return
    this.map.set(key, value)
    this.journal.record(id, () => equalityDeep(this.map.get(key), value) && this.set(id, name, before))
  }
}
