import type { RoomState } from '../../workshop/room-state'
import { StoredNotes, type PrivateWriting } from '../../workshop/notes/private-writing'
import { createActivities } from '../../workshop/activities'
import { show } from '../chrome/slots'
import type { WorkshopHost } from '../chrome/workshop-host'
import { remember } from '../kit/remembered'
import { activityCommands } from './commands'
import { hasNewResults } from './dialogs'
import Pins from './Pins.svelte'
import PrivateCards from '../notes/PrivateCards.svelte'
import QuickNoteButton from '../notes/QuickNoteButton.svelte'
import ActivityNotices from './ActivityNotices.svelte'

/** Private notes outlast the tab, and two tabs of one browser share them. */
function keepOnDevice(writing: PrivateWriting, name: string): void {
  const early = writing.notes.get()
  writing.notes.set([])
  const readAgain = remember(name, writing.notes, StoredNotes)
  // Notes may have been added before this code had loaded.
  if (early.length > 0) writing.notes.set([...writing.notes.get(), ...early])
  addEventListener('storage', ({ key }) => key?.endsWith(name) && readAgain())
}

export function startActivities({ editor, stored, sharing }: WorkshopHost, roomState: RoomState): void {
  const activities = createActivities(editor, sharing.subject, stored.isSaved)
  const { writing } = activities
  if (!editor.board.readOnly) keepOnDevice(writing, `private.${stored.record.get().id}`)
  writing.notes.subscribe((notes) =>
    roomState.own.setKey('privateNotes', notes.filter(({ text }) => text.trim()).length || undefined),
  )
  activities.voting.vote.listen((now, before) => hasNewResults.set(!!before?.isOpen && !now?.isOpen))
  editor.commands.add(activityCommands(editor, activities))
  show('canvas', Pins, { editor, activities })
  show('canvas', PrivateCards, { editor, writing })
  show('notices', ActivityNotices, { editor, activities, roomState, subject: sharing.subject })
  show('side', QuickNoteButton, { editor })
}
