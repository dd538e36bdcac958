import { StoredNotes } from '../../core/board/stored-notes'
import { show } from '../chrome/slots'
import type { WorkshopHost } from '../chrome/workshop-host'
import { remember } from '../kit/remembered'
import PrivateCards from './PrivateCards.svelte'

/**
 * Shows this person's private notes, and keeps them in the browser, whose tabs share them. It is part of the first
 * load, because a latecomer can add a note before the rest of the workshop has arrived.
 */
export function startPrivateNotes({ editor, stored }: WorkshopHost): void {
  const { privateNotes, readOnly } = editor.board
  if (readOnly || !privateNotes.takesPart) return
  const name = `private.${stored.record.get().id}`
  const readAgain = remember(name, privateNotes.notes, StoredNotes)
  addEventListener('storage', ({ key }) => key?.endsWith(name) && readAgain())
  // A backup that is restored in this tab raises no storage event here.
  stored.store.onAnnouncement(readAgain)
  show('canvas', PrivateCards, { editor })
}
