import type { Access } from '../../access/keys'
import { lineageOf } from '../../access/lineage'
import { readFragment } from '../../access/link'
import type { Store } from '../store'
import { listBoards, type BoardRecord } from './library'

/**
 * The copy that this device has of a board from before its links were reset. It is found by the link's mark, which
 * anyone could write, so it may be shown to the person here and must go no further.
 */
export async function findEarlierCopy(store: Store, { own, room }: Access): Promise<BoardRecord | undefined> {
  if (!own.lineage) return undefined
  return (await listBoards(store)).find(
    ({ rooms, fragment }) =>
      !rooms.includes(room) && lineageOf(readFragment(fragment), rooms[0] ?? '') === own.lineage,
  )
}
