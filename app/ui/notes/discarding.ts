import { t } from '../../core/language/translate'
import type { PrivateNote, PrivateWriting } from '../../workshop/notes/private-writing'
import { toast } from '../kit/toasts'

/** The board's undo knows nothing of a private note, and no other device has it. */
export function discardPrivate(writing: PrivateWriting, note: PrivateNote): void {
  const bringBack = writing.discard(note)
  if (note.text.trim())
    toast(t('The private note was deleted.'), { action: { label: t('Undo'), run: bringBack } })
}
