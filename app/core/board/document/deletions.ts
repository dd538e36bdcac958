import type * as Y from 'yjs'
import { entryItem, nextClock, type ItemId } from '../../yjs/items'
import { isId, listOf, recordWith } from './field'

/** Shapes that someone deleted at once. `seen` gives, for each tab that had written in them, how far they had read. */
interface Entry {
  readonly shapes: readonly string[]
  readonly seen: readonly (readonly [client: number, clock: number])[]
}

export interface Deletion {
  readonly key: string
  readonly shapes: readonly string[]
  readonly seen: ReadonlyMap<number, number>
  /** The write that made it, which tells who and when. */
  readonly item: ItemId
}

const isEntry = recordWith({
  shapes: listOf(isId, 1, Infinity),
  seen: listOf(listOf(Number.isSafeInteger, 2, 2), 0, Infinity),
}) as (value: unknown) => value is Entry

/** Deleting a shape says what its deleter had seen of it. It stays in the document, and is gone unless it holds more. */
export class Deletions {
  readonly map: Y.Map<unknown>
  private readonly byKey = new Map<string, Deletion>()
  private readonly byShape = new Map<string, readonly Deletion[]>()

  constructor(private readonly doc: Y.Doc) {
    this.map = doc.getMap('deletions')
    for (const key of this.map.keys()) this.note(key)
  }

  all(): Iterable<Deletion> {
    return this.byKey.values()
  }

  of(shape: string): readonly Deletion[] | undefined {
    return this.byShape.get(shape)
  }

  /** Whether someone who deleted a shape had seen each of these writes. */
  cover(shape: string, items: readonly ItemId[]): boolean {
    const deletions = this.of(shape)
    return (
      !!deletions &&
      items.every(({ client, clock }) => deletions.some(({ seen }) => clock < (seen.get(client) ?? 0)))
    )
  }

  add(shapes: readonly string[], items: readonly ItemId[]): void {
    const { doc } = this
    const clients = new Set(items.map(({ client }) => client))
    const key = `${doc.clientID} ${nextClock(doc)}`
    this.map.set(key, {
      shapes,
      seen: [...clients].map((client) => [client, nextClock(doc, client)]),
    } satisfies Entry)
    this.note(key)
  }

  drop({ key }: Deletion): void {
    this.map.delete(key)
    this.note(key)
  }

  /** To be told of each key that changes. Gives the shapes that this may have changed. */
  note(key: string): readonly string[] {
    const [before, entry, item] = [this.byKey.get(key), this.map.get(key), entryItem(this.map, key)]
    if (before && before.item.client === item?.client && before.item.clock === item.clock)
      return before.shapes
    this.byKey.delete(key)
    for (const shape of before?.shapes ?? []) {
      const others = this.of(shape)?.filter((other) => other !== before)
      if (others?.length) this.byShape.set(shape, others)
      else this.byShape.delete(shape)
    }
    if (!item || !isEntry(entry)) return before?.shapes ?? []
    const deletion = { key, shapes: entry.shapes, seen: new Map(entry.seen), item }
    this.byKey.set(key, deletion)
    const alone = [deletion]
    for (const shape of entry.shapes) this.byShape.set(shape, this.of(shape)?.concat(alone) ?? alone)
    return before ? [...before.shapes, ...entry.shapes] : entry.shapes
  }
}
