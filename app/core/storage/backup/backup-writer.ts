import * as Y from 'yjs'
import { Board } from '../../board/board'
import { unmeasured } from '../../board/text/fonts'
import type { Store } from '../store'
import { ENTRIES, writeBoard, writeIndex, type BackedUpBoard } from './backup-format'
import { backUpLibrary } from './my-library'
import { backUpNotes } from './private-notes'
import { readBlob } from '../pictures/blobs'
import { withBoardDatabase, type BoardDatabase } from '../board-database'
import { listRecords, type BoardRecord } from '../library/library'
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
  /** My library could not be read, and so is not in it. */
  readonly lacksLibrary: boolean
  /** Boards that show pictures which this device does not have, or cannot read. */
  readonly lacking: readonly { readonly record: BoardRecord; readonly pictures: number }[]
}

/** By board, with the size of the log that they were read from. A backup file is rewritten often. */
const knownPictures = new Map<string, { bytes: number; shown: ReadonlySet<string> }>()

function picturesShown(id: string, updates: readonly Uint8Array[]): ReadonlySet<string> {
  const [known, bytes] = [knownPictures.get(id), updates.reduce((sum, { length }) => sum + length, 0)]
  if (known?.bytes === bytes) return known.shown
  const doc = new Y.Doc()
  doc.transact(() => updates.forEach((update) => Y.applyUpdate(doc, update)))
  const shown = new Board(doc, { measure: unmeasured, readOnly: true }).picturesShown()
  knownPictures.set(id, { bytes, shown })
  return shown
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
  open: StoredBoard | undefined,
): Promise<{ entries: BackupEntry[]; lacking: number }> {
  const unsaved = open?.hasUnsavedWork ? open : undefined
  const blobs = new Map(unsaved?.blobs.unsaved)
  for (const hash of await database.keys('blobs')) {
    const blob = await readBlob(database, hash)
    if (blob) blobs.set(hash, blob)
  }
  const ownWork = await readOwnWork(database)
  ownWork.updates.push(...(unsaved?.unsavedOwnWork ?? []))
  const { fragment, isMadeHere, isAwaited, changedAt, sharedAt, binnedAt, isStarred, folder } = record
  const updates = [...(await readUpdates(database)), ...(unsaved ? [Y.encodeStateAsUpdate(unsaved.doc)] : [])]
  const shown = open?.blobs.tally.shown() ?? picturesShown(record.id, updates)
  const board = writeBoard({
    ...{ fragment, isMadeHere, isAwaited, changedAt, sharedAt, binnedAt, isStarred, folder },
    view: readView(store, record.id),
    privateNotes: await backUpNotes(store, record.id),
    updates,
    ownWork,
    envelopes: await readEnvelopes(database, record.rooms[0] ?? ''),
    blobs: Array.from(blobs, ([hash, { type }]) => ({ hash, type })),
    versions: await readVersions(database),
  })
  const entries = [
    { name: ENTRIES.board(place), content: board },
    ...Array.from(blobs.values(), (content, index) => ({
      name: ENTRIES.blob(place, index),
      content,
      compress: false,
    })),
  ]
  return { entries, lacking: [...shown].filter((hash) => !blobs.has(hash)).length }
}

/** Every board with its keys, pictures, versions and private notes, and whatever the open one has been unable to store. */
export async function gatherBackup(
  store: Store,
  { signal, report }: Progress,
  open?: StoredBoard,
): Promise<Backup> {
  const records = await listRecords(store)
  const openId = open?.record.get().id
  if (open?.hasUnsavedWork && !records.some(({ id }) => id === openId)) records.push(open.record.get())
  const boards: BackupEntry[][] = []
  const leftOut: BoardRecord[] = []
  const lacking: Backup['lacking'][number][] = []
  for (const [index, record] of records.entries()) {
    signal.throwIfAborted()
    try {
      const board = await withBoardDatabase(store, record.id, (database) =>
        entriesOf(store, database, record, boards.length, record.id === openId ? open : undefined),
      )
      boards.push(board.entries)
      if (board.lacking > 0) lacking.push({ record, pictures: board.lacking })
    } catch {
      leftOut.push(record)
    }
    report((index + 1) / records.length)
  }
  const library = await backUpLibrary(store).catch(() => null)
  const entries = [
    { name: ENTRIES.index, content: writeIndex(boards.length) },
    ...boards.flat(),
    ...(library ?? []),
  ]
  return { entries, boards: boards.length, leftOut, lacksLibrary: !library, lacking }
}
