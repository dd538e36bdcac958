import type * as Y from 'yjs'
import type { ItemId } from './items'

/** The write that first gave a map this key. Yjs drops the values that were replaced, and keeps who wrote them. */
export function firstEntryItem(map: Y.Map<unknown>, key: string): ItemId | undefined {
  let item = map._map.get(key)
  while (item?.left) item = item.left
  return item?.id
}
