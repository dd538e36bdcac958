import { hex } from '@scure/base'
import { statement } from '../../../../signaling/protocol/proof'
import { withBoardDatabase } from '../board-database'
import { listRecords, type BoardRecord } from '../library/library'
import { ownItems } from '../saved-items'
import type { Store } from '../store'
import { storedNotesOf } from './private-notes'

function contentsOf(store: Store, { id }: BoardRecord): Promise<unknown> {
  return withBoardDatabase(store, id, async (database) => [
    (await database.keys('updates')).at(-1) ?? null,
    await database.keys('blobs'),
    (await database.values('versions')).map((version) => [version.id, version.name]),
  ]).catch(() => null)
}

/** Changes whenever a backup would hold something else. It reads no board's rows or pictures. */
export async function backupDigest(store: Store): Promise<string> {
  const boards = []
  for (const record of await listRecords(store)) {
    const { id, fragment, binnedAt, isStarred, folder } = record
    boards.push([
      fragment,
      binnedAt,
      isStarred,
      folder,
      storedNotesOf(store, id),
      await contentsOf(store, record),
    ])
  }
  for (const [id, { name }] of await ownItems(store)
    .all()
    .catch(() => []))
    boards.push([id, name])
  return hex.encode(statement('backup', [JSON.stringify(boards)]))
}
