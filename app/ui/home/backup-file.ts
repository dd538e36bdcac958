import type { Job } from '../../core/files/job'
import { readZip } from '../../core/files/zip'
import { ENTRIES, notABackup } from '../../core/storage/backup/backup-format'
import type { BackupContents } from '../../core/storage/backup/backup-reader'

const isZip = async (file: Blob): Promise<boolean> => (await file.slice(0, 2).text()) === 'PK'

/** Only a file that begins as a zip does can be a damaged backup. Any other is no backup at all. */
export async function openBackup(file: Blob, job: Job): Promise<BackupContents> {
  if (!(await isZip(file))) throw notABackup()
  return readZip(file, job)
}

export async function isBackup(file: Blob): Promise<boolean> {
  return (
    (await isZip(file)) &&
    readZip(file).then(
      (contents) => contents.has(ENTRIES.index),
      () => false,
    )
  )
}
