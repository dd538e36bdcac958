import { atom } from 'nanostores'
import { boolean } from 'valibot'
import { readBackupRecord } from '../../browser/storage/backup-record'
import type { StoredBoard } from '../../core/storage/stored-board'
import { remember } from '../kit/remembered'
import { showFailure } from '../saving/failure'

const ROUND_MILLISECONDS = 60_000
/** A large backup is written less often, so that it takes only a small share of the time. */
const REST_PER_WORK = 30

/** While Home or a board is open, asks once for storage that is never evicted, and keeps the backup file up to date. */
export function keepBoardsSafe(open?: StoredBoard): void {
  // Neither exists on plain http.
  if (!isSecureContext) return
  const hasAsked = atom(false)
  remember('askedToPersist', hasAsked, boolean())
  let hasComplained = false

  async function round(): Promise<void> {
    // Firefox puts the question to the person, so it waits until there is something to lose.
    if (!hasAsked.get() && open?.record.get().changedAt) {
      hasAsked.set(true)
      void navigator.storage.persist()
    }
    if (!(await readBackupRecord().catch(() => undefined))?.living) return
    try {
      await (await import('./backup')).refreshLivingBackup(open)
      hasComplained = false
    } catch (error) {
      if (!hasComplained) showFailure(error)
      hasComplained = true
    }
  }

  async function repeat(): Promise<void> {
    const startedAt = performance.now()
    await round()
    setTimeout(
      () => void repeat(),
      Math.max(ROUND_MILLISECONDS, REST_PER_WORK * (performance.now() - startedAt)),
    )
  }

  setTimeout(() => void repeat(), ROUND_MILLISECONDS)
}
