import { withLibrary } from '../../core/storage/library/library'
import { browserStore } from './store'

/** How many pictures a backup lacks, and from which boards. */
export interface Lacking {
  readonly count: number
  readonly titles: string
}

export interface BackupRecord {
  readonly writtenAt: number
  /** The file that keeps itself up to date, if there is one, and a digest of the boards that it holds. */
  readonly living: {
    readonly file: FileSystemFileHandle
    readonly holds: string
    readonly lacking?: Lacking | null
  } | null
}

export async function readBackupRecord(): Promise<BackupRecord | undefined> {
  const record = await withLibrary(browserStore, (library) => library.get('backup', 'latest'))
  return record as BackupRecord | undefined
}

export async function writeBackupRecord(record: BackupRecord): Promise<void> {
  await withLibrary(browserStore, (library) =>
    library.write(['backup'], (rows) => rows.put('backup', 'latest', record)),
  )
}
