import * as Y from 'yjs'
import type { Store } from '../store'
import { ENTRIES, writeBoard, writeIndex, type BackedUpBoard } from './backup-format'
import { readBlob } from '../pictures/blobs'
import { withBoardDatabase, type BoardDatabase } from '../board-database'
import { listBoards, type BoardRecord } from '../library/library'
import { readView } from '../library/remembered-view'
import { readEnvelopes } from '../envelopes/envelope-store'
import type { StoredBoard } from '../stored-board'
import { readOwnWork } from '../log/own-work-reader'
import { readUpdates } from '../log/update-log'
import { listVersions } from '../versions/versions'

export interface BackupEntry {
  readonly name: string
  readonly content: Blob
  readonly compress?: boolean
}

export interface Progress {
  readonly signal: AbortSignal
  /** From 0 to 1. */
  report(share: number): void
}

export interface Backup {
  readonly entries: readonly BackupEntry[]
  readonly boards: number
  /** Boards that could not be read, and so are not in it. */
  readonly leftOut: readonly BoardRecord[]
}

async function readVersions(database: BoardDatabase): Promise<BackedUpBoard['versions']> {
  const versions: BackedUpBoard['versions'] = []
  for (const version of await listVersions(database)) {
    const contents = await database.get('versionContents', version.id).catch(() => undefined)
    if (contents) versions.push({ ...version, blobs: [...version.blobs], contents })
  }
  return versions
}

async function entriesOf(
  store: Store,
  database: BoardDatabase,
  record: BoardRecord,
  place: number,
  unsaved: StoredBoard | undefined,
): Promise<BackupEntry[]> {
  const blobs = new Map(unsaved?.blobs.unsaved)
  for (const hash of await database.keys('blobs')) {
    const blob = await readBlob(database, hash)
    if (blob) blobs.set(hash, blob)
  }
  const ownWork = await readOwnWork(database)
  ownWork.updates.push(...(unsaved?.unsavedOwnWork ?? []))
  const { fragment, isMadeHere, isAwaited, changedAt, sharedAt, binnedAt } = record
  const board = writeBoard({
    ...{ fragment, isMadeHere, isAwaited, changedAt, sharedAt, binnedAt },
    view: readView(store, record.id),
    updates: [...(await readUpdates(database)), ...(unsaved ? [Y.encodeStateAsUpdate(unsaved.doc)] : [])],
    ownWork,
    envelopes: await readEnvelopes(database, record.rooms[0] ?? ''),
    blobs: Array.from(blobs, ([hash, { type }]) => ({ hash, type })),
    versions: await readVersions(database),
  })
  return [
    { name: ENTRIES.board(place), content: board },
    ...Array.from(blobs.values(), (content, index) => ({
      name: ENTRIES.blob(place, index),
      content,
      compress: false,
    })),
  ]
}

/** Every board with its keys, pictures and versions, and whatever the open one has been unable to store. */
export async function gatherBackup(open: StoredBoard, { signal, report }: Progress): Promise<Backup> {
  const { store } = open
  const records = await listBoards(store)
  const unsavedId = open.hasUnsavedWork ? open.record.get().id : null
  if (unsavedId && !records.some(({ id }) => id === unsavedId)) records.push(open.record.get())
  const boards: BackupEntry[][] = []
  const leftOut: BoardRecord[] = []
  for (const [index, record] of records.entries()) {
    signal.throwIfAborted()
    const unsaved = record.id === unsavedId ? open : undefined
    try {
      boards.push(
        await withBoardDatabase(store, record.id, (database) =>
          entriesOf(store, database, record, boards.length, unsaved),
        ),
      )
    } catch {
      leftOut.push(record)
    }
    report((index + 1) / records.length)
  }
  const entries = [{ name: ENTRIES.index, content: writeIndex(boards.length) }, ...boards.flat()]
  return { entries, boards: boards.length, leftOut }
}
