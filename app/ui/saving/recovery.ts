import { t } from '../../language/translate'
import { copyBoard } from '../../storage/copy-board'
import { describeFailure } from '../../storage/failure'
import type { StoredBoard } from '../../storage/stored-board'
import { toast } from '../kit/toasts'

export function showFailure(error: unknown): void {
  toast(describeFailure(error), { tone: 'error' })
}

/** Tells of a damaged record. Returns the function that takes the message down. */
export function offerRecovery(stored: StoredBoard): () => void {
  const openCopy = (): Promise<unknown> =>
    copyBoard(stored).then((fragment) => (location.hash = fragment), showFailure)
  return toast(
    t(
      'Part of this board was damaged in this browser’s storage. It comes back when someone else who has the board is online. If nobody has it, recover the rest as a copy.',
    ),
    { tone: 'error', sticky: true, action: { label: t('Recover a copy'), run: openCopy } },
  )
}
