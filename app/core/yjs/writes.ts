import * as Y from 'yjs'
import type { ItemId, ItemRange, SharedType } from './items'

/** Every write that a document has, as one range for each tab. */
export const allWrites = (doc: Y.Doc): ItemRange[] =>
  [...doc.store.clients.keys()].map((client) => ({ client, clock: 0, length: Y.getState(doc.store, client) }))

/** The writes that a transaction brought. */
export const writesOf = ({ beforeState, afterState }: Y.Transaction): ItemRange[] =>
  [...afterState].flatMap(([client, end]) => {
    const clock = beforeState.get(client) ?? 0
    return end > clock ? { client, clock, length: end - clock } : []
  })

/** A number that grows with each write and each deletion, for a transaction that has not ended. */
export const progressOf = ({ doc, deleteSet }: Y.Transaction): number =>
  [...allWrites(doc), ...deleteSet.clients.values()].reduce((sum, { length }) => sum + length, 0)

/** Visits the writes in a range that still stand, each with its type and, in a map, its key. */
export function forEachWrite(
  doc: Y.Doc,
  { client, clock, length }: ItemRange,
  visit: (last: ItemId, type: SharedType, key: string | null) => void,
): void {
  const structs = doc.store.clients.get(client) ?? []
  const end = Math.min(clock + length, Y.getState(doc.store, client))
  if (clock >= end) return
  for (let index = Y.findIndexSS(structs, clock); ; index++) {
    const item = structs[index]
    if (!item || item.id.clock >= end) return
    if (item instanceof Y.Item && !item.deleted && item.parent instanceof Y.AbstractType)
      visit({ client, clock: Math.min(item.id.clock + item.length, end) - 1 }, item.parent, item.parentSub)
  }
}

/** The write that first gave a map this key. */
export function firstWrite(map: Y.Map<unknown>, key: string): ItemId | undefined {
  let item = map._map.get(key)
  while (item?.left) item = item.left
  return item?.id
}

/**
 * Names the gap that a run of letters was typed into, if the letters after that gap have been deleted. Two runs in
 * one gap were typed apart: whoever had seen the other's would have typed beside that.
 */
export function replacedGap(doc: Y.Doc, { client, clock }: ItemId): string | null {
  if (clock >= Y.getState(doc.store, client)) return null
  const item: unknown = Y.getItem(doc.store, Y.createID(client, clock))
  if (!(item instanceof Y.Item) || item.id.clock !== clock || !item.rightOrigin) return null
  const { origin, rightOrigin } = item
  if (!Y.getItem(doc.store, rightOrigin).deleted) return null
  return [origin?.client, origin?.clock, rightOrigin.client, rightOrigin.clock].join()
}
