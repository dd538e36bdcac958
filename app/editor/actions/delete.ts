import { toDelete } from '../../core/board/containers'
import { t } from '../../core/language/translate'
import type { Parts, Selecting } from '../parts'

/** Deletes the selection, and what its frames hold, but for what is locked. */
export function deleteSelection({ board, selection, events }: Selecting & Pick<Parts, 'events'>): void {
  const { ids, leavesLocked } = toDelete(board, selection.now.unlocked)
  board.edit((edit) => {
    // A cell whose table stays is only emptied.
    for (const { id, slot, frame } of selection.now.unlocked)
      if (slot && frame && !ids.has(frame) && ids.delete(id)) edit.update(id, { text: '' })
    edit.remove(ids)
  })
  if (leavesLocked)
    events.emit('refused', t('Locked shapes were left on the board. Unlock them to delete them.'))
}
