import { atom } from 'nanostores'
import { boolean } from 'valibot'
import { readBackupRecord } from '../../storage/library'
import type { StoredBoard } from '../../storage/stored-board'
import { remember } from '../kit/remembered'
import { showFailure } from '../saving/failure'

const ROUND_MILLISECONDS = 60_000

/** While a board is open, asks once for storage that is never evicted, and keeps the backup file up to date. */
export function keepBoardsSafe(open: StoredBoard): void {
  // Neither exists on plain http.
  if (!isSecureContext) return
  const hasAsked = atom(false)
  remember('askedToPersist', hasAsked, boolean())
  let hasComplained = false

  async function round(): Promise<void> {
    // Firefox puts the question to the person, so it waits until there is something to lose.
    if (!hasAsked.get() && open.record.get().changedAt !== null) {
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

  const later = (): void => void setTimeout(() => void round().finally(later), ROUND_MILLISECONDS)
  later()
}
