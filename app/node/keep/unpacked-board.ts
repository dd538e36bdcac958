import { readFile } from 'node:fs/promises'
import { accessFrom, type Access } from '../../core/access/keys'
import { readFragment } from '../../core/access/link'
import { Board } from '../../core/board/board'
import { hasLaterFormat } from '../../core/board/document/format'
import { UNWATCHED } from '../../core/files/job'
import { isNotTheFilesFault } from '../../core/files/refusal'
import { readZip, writeZip } from '../../core/files/zip'
import { ENTRIES, readBoard, readIndex } from '../../core/storage/backup/backup-format'
import { restoreBackup, type BackupContents } from '../../core/storage/backup/backup-reader'
import { gatherBackup } from '../../core/storage/backup/backup-writer'
import { openBoardDatabase, type BoardDatabase } from '../../core/storage/board-database'
import { unmeasured } from '../../core/board/text/fonts'
import { listRecords, withLibrary, type BoardRecord } from '../../core/storage/library/library'
import { readDocument } from '../../core/storage/log/update-log'
import { memoryStore } from '../../core/storage/memory-store'
import { collectBlobs, GRACE_MILLISECONDS } from '../../core/storage/pictures/blobs'
import type { Store } from '../../core/storage/store'
import { holdsBackContent } from '../../core/yjs/gaps'

/** The file could be read, and is no sound backup. */
export class DamagedBackup extends Error {}

async function withContents<Result>(
  path: string,
  use: (contents: BackupContents) => Promise<Result | undefined>,
): Promise<Result> {
  const file = new Blob([await readFile(path)])
  const result = await readZip(file)
    .then(use)
    .catch((error: unknown) => (isNotTheFilesFault(error) ? Promise.reject(error) : undefined))
  if (result === undefined) throw new DamagedBackup()
  return result
}

export type Heading = Pick<BoardRecord, 'isAwaited' | 'changedAt'> & { readonly access: Access }

/** What a backup of one board says of it, without building the board. */
export function readHeading(path: string): Promise<Heading> {
  return withContents(path, async (contents) => {
    const entry = contents.get(ENTRIES.board(0))
    const boards = await readIndex(await contents.get(ENTRIES.index)?.())
    if (!entry || boards !== 1) return undefined
    const { fragment, isAwaited, changedAt } = await readBoard(await entry())
    return { access: accessFrom(readFragment(fragment)), isAwaited, changedAt }
  })
}

/** One board in a store of its own in memory, which the app's own code restores a backup into and backs up from. */
export class UnpackedBoard {
  private constructor(
    readonly store: Store,
    readonly id: string,
    readonly database: BoardDatabase,
    /** As the file had it. */
    readonly record?: BoardRecord,
  ) {}

  static async empty(id: string): Promise<UnpackedBoard> {
    const store = memoryStore()
    return new UnpackedBoard(store, id, await openBoardDatabase(store, id))
  }

  static async read(path: string): Promise<UnpackedBoard> {
    const store = memoryStore()
    const record = await withContents(path, async (contents) => {
      await restoreBackup(store, contents, UNWATCHED)
      return (await listRecords(store))[0]
    })
    return new UnpackedBoard(store, record.id, await openBoardDatabase(store, record.id), record)
  }

  async board(): Promise<Board> {
    return new Board(await readDocument(this.database), { measure: unmeasured, readOnly: true })
  }

  /** Changes whenever the board's rows do. Empty while there is no document. */
  async contents(): Promise<string> {
    const { database } = this
    const latest = (await database.keys('updates')).at(-1)
    const tables = ['envelopes', 'blobs', 'versions'] as const
    return latest
      ? JSON.stringify([latest, await Promise.all(tables.map((name) => database.keys(name)))])
      : ''
  }

  /** Drops the pictures that nothing needs. A backup does not say since when, and nobody here can undo. */
  async collectPictures(board: Board): Promise<void> {
    if (holdsBackContent(board.doc) || hasLaterFormat(board.doc)) return
    await collectBlobs(this.database, board.picturesInUse(), Date.now() + 2 * GRACE_MILLISECONDS)
  }

  /** The backup file, with the keys of `record` or else those that it came with. */
  async pack(record?: BoardRecord): Promise<Blob> {
    const { id, store } = this
    if (record) {
      const listed = { ...record, id, changedAt: record.changedAt ?? Date.now(), binnedAt: null }
      await withLibrary(store, (library) =>
        library.write(['boards'], (rows) => rows.put('boards', id, listed)),
      )
    }
    const { entries, boards } = await gatherBackup(store, UNWATCHED)
    if (boards !== 1) throw new Error('The board could not be read.')
    return writeZip(entries)
  }
}
