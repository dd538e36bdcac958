import type { Sharing } from '../../core/sharing/sharing'
import { showFailure } from '../saving/failure'

/** Goes to a new board with the same content, which this device owns. */
export function openEditableCopy(sharing: Pick<Sharing, 'copy'>): Promise<void> {
  return sharing.copy().then((fragment) => location.assign(`#${fragment}`), showFailure)
}
