import { atom } from 'nanostores'
import { picklist } from 'valibot'
import { withContent } from '../../core/board/containers'
import { t } from '../../core/language/translate'
import type { Editor } from '../../editor/editor'
import { remember } from '../kit/remembered'
import { showError, toast } from '../kit/toasts'

export type CellsAs = 'table' | 'notes'

const choice = atom<CellsAs>('table')
remember('cellsAs', choice, picklist(['table', 'notes']))

/** What pasted cells and CSV files become. In private writing they are notes, since a table would be seen. */
export const cellsAs = ({ board }: Editor): CellsAs =>
  board.privateNotes.taking === null ? choice.get() : 'notes'

/** Says what was added, and offers another form in its place. If `again` fails to add that, the first stays. */
export function offerInstead(
  { board }: Editor,
  ids: readonly string[],
  [message, label]: readonly [string, string],
  again: () => Promise<unknown>,
): void {
  if (ids.length === 0 || board.privateNotes.taking !== null) return
  async function replace(): Promise<void> {
    await again()
    board.edit((edit) => edit.remove(withContent(board, board.getMany(ids)).map(({ id }) => id)))
  }
  const dismiss = toast(message, { action: { label, run: () => void replace().catch(showError) } })
  // Once someone has worked on it, or undone it, replacing it would lose that.
  const added = new Set(ids)
  const stop = board.onChange((changes) => {
    if (!changes.some(({ before, after }) => before && added.has(before.id) && before.text !== after?.text))
      return
    stop()
    dismiss()
  })
}

/** Offers notes for a table or a table for notes. A choice that works is remembered. */
export function offerOtherCells(
  editor: Editor,
  ids: readonly string[],
  again: (other: CellsAs) => Promise<unknown>,
): void {
  const other = cellsAs(editor) === 'table' ? 'notes' : 'table'
  const words: [string, string] =
    other === 'notes'
      ? [t('Added as a table.'), t('Make sticky notes')]
      : [t('Added as sticky notes.'), t('Make a table')]
  offerInstead(editor, ids, words, () => again(other).then(() => choice.set(other)))
}
