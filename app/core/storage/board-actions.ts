import { addressFor } from '../access/address'
import { accessFrom } from '../access/keys'
import { readFragment } from '../access/link'
import { Board } from '../board/board'
import { announce } from './announcements'
import { readBlob } from './blobs'
import { deleteBoardDatabase, withBoardDatabase } from './board-database'
import { copyBoard, unmeasured } from './copy-board'
import { reviseBoard, unlistBoard, type BoardRecord } from './library'
import { forgetLocalTraces } from './local-traces'
import { readDocument, UpdateLog } from './update-log'

export const addressOf = ({ fragment }: BoardRecord): string => addressFor(accessFrom(readFragment(fragment)))

/** Renames a board that this tab does not have open. Peers get the name when it is next opened. */
export async function renameBoard(record: BoardRecord, wanted: string): Promise<void> {
  const title = await withBoardDatabase(record.id, async (database) => {
    const board = new Board(await readDocument(database), {
      measure: unmeasured,
      readOnly: record.role === 'viewer',
    })
    const updates: Uint8Array[] = []
    board.doc.on('update', (update) => updates.push(update))
    board.setTitle(wanted)
    await new UpdateLog(database, board.doc).append(updates)
    return board.title.get()
  })
  await reviseBoard(record, (stored) => ({ ...stored, title }))
  announce(record.rooms)
}

export function duplicateBoard({ id }: BoardRecord, title: string): Promise<string> {
  return withBoardDatabase(id, async (database) =>
    copyBoard(
      { doc: await readDocument(database), blobs: { get: (hash) => readBlob(database, hash) } },
      title,
    ),
  )
}

export async function setBinned(record: BoardRecord, isBinned: boolean): Promise<void> {
  await reviseBoard(record, (stored) => ({ ...stored, binnedAt: isBinned ? Date.now() : null }))
}

/** Removes a board and its keys from this browser. Other people's copies are theirs. */
export async function deleteBoard(record: BoardRecord): Promise<void> {
  await deleteBoardDatabase(record.id)
  await unlistBoard(record)
  forgetLocalTraces(record.id)
}
