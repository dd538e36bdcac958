import { t } from '../../core/language/translate'
import type { PrivateWriting } from '../../workshop/notes/private-writing'
import type { PrivateNote } from '../../core/board/private-notes'
import { toast } from '../kit/toasts'

/** No other device has a private note, so its loss is pointed out. */
export function discardPrivate(writing: PrivateWriting, note: PrivateNote): void {
  const bringBack = writing.discard(note)
  if (note.text.trim())
    toast(t('The private note was deleted.'), { action: { label: t('Undo'), run: bringBack } })
}
