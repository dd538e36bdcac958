import * as Y from 'yjs'

/** Names one write or one letter for ever: the tab that made it, and how much that tab had written before. */
export interface ItemId {
  readonly client: number
  readonly clock: number
}

/** Items that one tab made in a row. */
export interface ItemRange extends ItemId {
  readonly length: number
}

export type SharedType = Y.Transaction['changed'] extends Map<infer Type, unknown> ? Type : never

/** The clock of a tab's next write. All its earlier ones are in the document. */
export const nextClock = (doc: Y.Doc, client = doc.clientID): number => Y.getState(doc.store, client)

/** The write that gave an entry its value. */
export function entryItem(map: Y.Map<unknown>, key: string): ItemId | undefined {
  const item = map._map.get(key)
  return item && !item.deleted ? item.lastId : undefined
}

/** Whether a map has this key, or once had it. */
export const hasHeld = (map: Y.Map<unknown>, key: string): boolean => map._map.has(key)

/** Whether a map has ever had an entry. Its `size` walks them all. */
export const isUsed = (map: Y.Map<unknown>): boolean => map._map.size > 0

/** The map entry that holds a nested type. Null for a top-level one. */
export function holderOf(type: SharedType): { parent: unknown; key: string | null } | null {
  return type._item && { parent: type._item.parent, key: type._item.parentSub }
}

/** Visits all that was ever written in a text, in order. What has been deleted comes as null. */
export function forEachRun(text: Y.Text, visit: (range: ItemRange, letters: string | null) => void): void {
  for (let item = text._start; item; item = item.right) {
    const { id, length, content, deleted } = item
    const letters = !deleted && content instanceof Y.ContentString ? content.str : null
    visit({ client: id.client, clock: id.clock, length }, letters)
  }
}

/** Inserts right after a letter, deleted or not, or else at the start. An index cannot say that. */
export function insertAfter(doc: Y.Doc, text: Y.Text, after: ItemId | null, letters: string): ItemRange {
  return doc.transact((transaction) => {
    const left = after && Y.getItemCleanEnd(transaction, doc.store, Y.createID(after.client, after.clock))
    const right = left ? left.right : text._start
    const id = Y.createID(doc.clientID, nextClock(doc))
    const content = new Y.ContentString(letters)
    new Y.Item(id, left, left?.lastId ?? null, right, right?.id ?? null, text, null, content).integrate(
      transaction,
      0,
    )
    return { client: id.client, clock: id.clock, length: letters.length }
  })
}

/** Takes a range within one run of `forEachRun`. */
export function deleteRange(doc: Y.Doc, { client, clock, length }: ItemRange): void {
  doc.transact((transaction) => {
    Y.getItemCleanEnd(transaction, doc.store, Y.createID(client, clock + length - 1))
    for (let at = clock; at < clock + length;) {
      const item = Y.getItemCleanStart(transaction, Y.createID(client, at))
      item.delete(transaction)
      at += item.length
    }
  })
}
