import type { Shape } from '../board/shape'
import { withChecksum } from './checksum'
import { commit } from './commit'
import { withBoardDatabase } from './board-database'
import type { StoredBoard } from './stored-board'

/**
 * Replaces a viewer's stored board, keeping the shapes that it had as a version. The page must then be reloaded.
 * False, with nothing changed, if that version could not be stored.
 */
export async function startOver(
  stored: StoredBoard,
  shapes: readonly Shape[],
  update: Uint8Array,
): Promise<boolean> {
  const keptBefore = stored.versionsKept.get()
  await stored.keepVersion(shapes, 'restore')
  if (stored.versionsKept.get() === keptBefore) return false
  await stored.close()
  await withBoardDatabase(stored.record.get().id, (database) =>
    commit(database, ['updates'], (transaction) => {
      const rows = transaction.objectStore('updates')
      return Promise.all([rows.clear(), rows.add(withChecksum(update))])
    }),
  )
  return true
}
