import { readBackupRecord, writeBackupRecord, type Lacking } from '../../browser/storage/backup-record'
import { browserStore } from '../../browser/storage/store'
import { partOf, UNWATCHED, type Job } from '../../core/files/job'
import { writeZip } from '../../core/files/zip'
import { t } from '../../core/language/translate'
import { backupDigest } from '../../core/storage/backup/backup-digest'
import { openBackup } from './backup-file'
import { restoreBackup } from '../../core/storage/backup/backup-reader'
import { gatherBackup, type Backup } from '../../core/storage/backup/backup-writer'
import { describeFailure } from '../../core/storage/failure'
import type { StoredBoard } from '../../core/storage/stored-board'
import { saveFile } from '../files/local-disk'
import { runTask, toast } from '../kit/toasts'
import { describeLacking, titleOf } from './wording'

const WRITING = { mode: 'readwrite' } as const

function runStorageTask<Result>(
  message: string,
  work: (job: Job) => Promise<Result>,
): Promise<Result | undefined> {
  return runTask(message, (job) =>
    work(job).catch((cause: unknown) => Promise.reject(new Error(describeFailure(cause), { cause }))),
  )
}

function totalOf(boards: Backup['lacking']): Lacking | null {
  const count = boards.reduce((sum, { pictures }) => sum + pictures, 0)
  return count > 0 ? { count, titles: boards.map(({ record }) => titleOf(record)).join(', ') } : null
}

async function buildBackup(
  job: Job,
  open?: StoredBoard,
): Promise<{ zip: Blob; boards: number; gaps: string | null; lacking: Lacking | null }> {
  const { entries, boards, leftOut, lacksLibrary, lacking } = await gatherBackup(
    browserStore,
    partOf(job, 0, 0.5),
    open,
  )
  const titles = leftOut.map(titleOf).join(', ')
  const gaps = [
    titles && t('These boards could not be read, so they are not in the backup: {titles}', { titles }),
    lacksLibrary && t('My library could not be read, so it is not in the backup.'),
  ]
    .filter(Boolean)
    .join(' ')
  return {
    zip: await writeZip(entries, partOf(job, 0.5, 1)),
    boards,
    gaps: gaps || null,
    lacking: totalOf(lacking),
  }
}

/** `open` is this tab's board, if it has one. What it has been unable to store is backed up too. */
export async function downloadBackup(open?: StoredBoard): Promise<void> {
  const backup = await runStorageTask(t('Backing up your boards…'), (job) => buildBackup(job, open))
  if (!backup) return
  saveFile(backup.zip, `meshboard-backup-${new Date().toISOString().slice(0, 10)}.zip`)
  const message = t(
    'Backed up {count, plural, one {# board} other {# boards}}. The file holds their keys, so keep it private.',
    { count: backup.boards },
  )
  const faults = [backup.gaps, backup.lacking && describeLacking(backup.lacking)].filter(Boolean)
  toast([message, ...faults].join(' '), { tone: faults.length > 0 ? 'error' : 'success' })
  // The date is a convenience, and a backup matters most when nothing more can be stored.
  await readBackupRecord()
    .then((record) => writeBackupRecord({ writtenAt: Date.now(), living: record?.living ?? null }))
    .catch(() => {})
}

export async function restoreBackupFile(file: Blob): Promise<void> {
  const outcome = await runStorageTask(t('Restoring your boards…'), async (job) =>
    restoreBackup(browserStore, await openBackup(file, job), job),
  )
  if (!outcome) return
  if (outcome.withoutNotes > 0)
    toast(t('Some private notes could not be restored. Keep the backup file.'), { tone: 'error' })
  const restored = t('Restored {count, plural, one {# board} other {# boards}}.', { count: outcome.restored })
  if (outcome.damaged === 0) return void toast(restored, { tone: 'success' })
  const damaged = t(
    '{count, plural, one {# board or picture is} other {# boards or pictures are}} damaged in the file.',
    {
      count: outcome.damaged,
    },
  )
  toast(`${restored} ${damaged}`, { tone: 'error' })
}

async function writeLivingBackup(file: FileSystemFileHandle, job: Job, open?: StoredBoard): Promise<void> {
  const holds = await backupDigest(browserStore)
  const { zip, gaps, lacking } = await buildBackup(job, open)
  // The file may be the last good copy of a board that can no longer be read here.
  if (gaps) throw new Error(gaps)
  try {
    // The browser writes beside the file and swaps the two at the end, so a crash leaves the old one whole.
    await zip.stream().pipeTo(await file.createWritable())
  } catch (cause) {
    throw new Error(
      t('The backup file {name} could not be written. Choose it again from Home.', { name: file.name }),
      { cause },
    )
  }
  await writeBackupRecord({ writtenAt: Date.now(), living: { file, holds, lacking } })
}

/** Asks for a file to keep up to date, or for leave to go on with the one chosen before. */
export async function startLivingBackup(chosen?: FileSystemFileHandle): Promise<void> {
  // The picker rejects when it is cancelled.
  const file =
    chosen ?? (await window.showSaveFilePicker?.({ suggestedName: 'meshboard-backup.zip' }).catch(() => null))
  if (!file || (await file.requestPermission(WRITING)) !== 'granted') return
  await runStorageTask(t('Backing up your boards…'), (job) => writeLivingBackup(file, job))
}

export const mayWrite = async (file: FileSystemFileHandle): Promise<boolean> =>
  (await file.queryPermission(WRITING)) === 'granted'

/** Rewrites the chosen file if any board has changed since. Of several tabs, one does it. */
export async function refreshLivingBackup(open?: StoredBoard): Promise<void> {
  await navigator.locks.request('meshboard:backup', async () => {
    const living = (await readBackupRecord())?.living
    if (!living || !(await mayWrite(living.file))) return
    if (open?.hasUnsavedWork || living.holds !== (await backupDigest(browserStore)))
      await writeLivingBackup(living.file, UNWATCHED, open)
  })
}
