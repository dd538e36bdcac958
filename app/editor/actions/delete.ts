import { toDelete } from '../../core/board/containers'
import { t } from '../../core/language/translate'
import type { Parts, Selecting } from '../parts'

/** Deletes the selection, and what its frames hold, but for what is locked. */
export function deleteSelection({ board, selection, events }: Selecting & Pick<Parts, 'events'>): void {
  const { shapes, unlocked } = selection.now
  const { ids, leavesLocked } = toDelete(board, unlocked)
  board.pace.gradually(() =>
    board.edit((edit) => {
      // A cell whose table stays is only emptied.
      for (const { id, slot, frame } of unlocked)
        if (slot && frame && !ids.has(frame) && ids.delete(id)) edit.update(id, { text: '' })
      edit.remove(ids)
    }),
  )
  if (board.isGuest.get() && (leavesLocked || unlocked.length < shapes.length))
    events.emit('refused', t('Other people’s work stays on the board during the workshop.'))
  else if (leavesLocked)
    events.emit('refused', t('Locked shapes were left on the board. Unlock them to delete them.'))
}
