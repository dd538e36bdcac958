import type { Shape } from '../board/shape'
import { withChecksum } from './checksum'
import { commit } from './commit'
import { withBoardDatabase } from './board-database'
import type { StoredBoard } from './stored-board'

/** Replaces a viewer's stored board, keeping the shapes that it had as a version. The page must then be reloaded. */
export async function startOver(
  stored: StoredBoard,
  shapes: readonly Shape[],
  update: Uint8Array,
): Promise<void> {
  await stored.keepVersion(shapes, 'restore')
  await stored.close()
  await withBoardDatabase(stored.record.get().id, (database) =>
    commit(database, ['updates'], (transaction) => {
      const rows = transaction.objectStore('updates')
      return Promise.all([rows.clear(), rows.add(withChecksum(update))])
    }),
  )
}
