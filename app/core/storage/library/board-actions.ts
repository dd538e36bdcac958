import { randomBytes } from '@noble/hashes/utils.js'
import * as Y from 'yjs'
import { addressFor } from '../../access/address'
import { deviceFrom } from '../../access/device'
import { accessFrom } from '../../access/keys'
import { readFragment } from '../../access/link'
import { Board } from '../../board/board'
import { readBlob } from '../pictures/blobs'
import { deleteBoardDatabase, withBoardDatabase } from '../board-database'
import type { Store } from '../store'
import { unmeasured } from '../../board/text/fonts'
import { copyBoard } from './copy-board'
import { wasLeftOut } from './left-out'
import { deviceSeed, reviseBoard, unlistBoard, type BoardRecord } from './library'
import { forgetLocalTraces } from './local-traces'
import { readDocument, UpdateLog } from '../log/update-log'

export const addressOf = ({ fragment }: BoardRecord): string => addressFor(accessFrom(readFragment(fragment)))

/** Renames a board that this tab does not have open. Peers get the name when it is next opened. */
export async function renameBoard(store: Store, record: BoardRecord, wanted: string): Promise<void> {
  const { subject } = deviceFrom(await deviceSeed(store, randomBytes))
  const title = await withBoardDatabase(store, record.id, async (database) => {
    const doc = new Y.Doc()
    const log = new UpdateLog(database, doc)
    await log.load()
    // It has no author, so a facilitator is let through a workshop's rules as an owner is.
    const isOwner = record.role === 'owner' || doc.getMap('facilitators').has(subject)
    const board = new Board(doc, { measure: unmeasured, readOnly: record.role === 'viewer', isOwner })
    board.restrict('removed', wasLeftOut(store.settings, record.rooms[0] ?? ''))
    const updates: Uint8Array[] = []
    board.doc.on('update', (update) => updates.push(update))
    board.edit((edit) => edit.setTitle(wanted))
    // Any later update is a sweep.
    await log.append(updates, updates.slice(0, 1))
    return board.title.get()
  })
  await reviseBoard(store, record, (stored) => ({ ...stored, title }), true)
  store.announce(record.rooms)
}

export function duplicateBoard(store: Store, { id }: BoardRecord, title: string): Promise<string> {
  return withBoardDatabase(store, id, async (database) =>
    copyBoard(
      store,
      { doc: await readDocument(database), blobs: { get: (hash) => readBlob(database, hash) } },
      title,
    ),
  )
}

export async function setBinned(store: Store, record: BoardRecord, isBinned: boolean): Promise<void> {
  await reviseBoard(store, record, (stored) => ({ ...stored, binnedAt: isBinned ? Date.now() : null }), true)
}

/** Stars a board, or moves it to a folder or out of one. */
export async function fileBoard(
  store: Store,
  record: BoardRecord,
  filing: Pick<BoardRecord, 'isStarred' | 'folder'>,
): Promise<void> {
  await reviseBoard(store, record, (stored) => ({ ...stored, ...filing }), true)
}

/** Removes a board and its keys from this browser. Other people's copies are theirs. */
export async function deleteBoard(store: Store, record: BoardRecord): Promise<void> {
  // It leaves the list first: a tab that has it open looks there when its database goes.
  await unlistBoard(store, record).catch(async () => {
    // On a full disk even a deletion can need room.
    await deleteBoardDatabase(store, record.id)
    await unlistBoard(store, record)
  })
  await deleteBoardDatabase(store, record.id)
  forgetLocalTraces(store, record.id)
}
