import { t } from '../core/language/translate'
import { describe } from './describe'
import type { Pointers } from './input/pointers'
import type { Parts } from './parts'

/** Has a screen reader say what has been selected, written and deleted. */
export function announceChanges(
  { board, selection, text, events }: Pick<Parts, 'board' | 'selection' | 'text' | 'events'>,
  pointers: Pick<Pointers, 'isDragging'>,
): void {
  const say = (message: string): void => events.emit('announce', message)
  // The first shape of a new board is drawn before this is loaded.
  if (selection.now.ids.size > 0 && !text.current.get()) say(describe(selection.now.shapes, board))
  selection.current.listen(({ ids, shapes }, before) => {
    if (ids !== before?.ids && !pointers.isDragging) say(describe(shapes, board))
  })
  text.current.listen((now, before) => {
    const written = !now && before && board.get(before.shape.id)
    if (written && written.text) say(describe([written], board))
  })
  board.onChange((changes, local) => {
    // A stroke that is cut leaves its pieces, and is not gone.
    const count =
      local && changes.every(({ before }) => before) ? changes.filter(({ after }) => !after).length : 0
    if (count > 0) say(t('Deleted {count, plural, one {# shape} other {# shapes}}', { count }))
  })
}
