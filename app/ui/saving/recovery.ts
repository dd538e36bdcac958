import { t } from '../../core/language/translate'
import type { StoredBoard } from '../../core/storage/stored-board'
import { openCopy } from './navigation'
import { toast } from '../kit/toasts'

/** Tells of a damaged record. Returns the function that takes the message down. */
export function offerRecovery(stored: StoredBoard): () => void {
  return toast(
    t(
      'Part of this board was damaged in this browser’s storage. It comes back when someone else who has the board is online. If nobody has it, recover the rest as a copy.',
    ),
    { tone: 'error', sticky: true, action: { label: t('Recover a copy'), run: () => openCopy(stored) } },
  )
}
