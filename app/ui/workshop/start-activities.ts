import * as v from 'valibot'
import type { RoomState } from '../../workshop/room-state'
import { createActivities, type Activities } from '../../workshop/activities'
import { startChanges } from '../changes/start'
import { show } from '../chrome/slots'
import type { WorkshopHost } from '../chrome/workshop-host'
import { remember } from '../kit/remembered'
import { activityCommands } from './commands'
import { startVoting } from '../voting/start'
import Pins from './Pins.svelte'
import { cardControls } from '../notes/card-controls'
import CardControls from '../notes/CardControls.svelte'
import QuickNoteButton from '../notes/QuickNoteButton.svelte'
import ActivityNotices from './ActivityNotices.svelte'

export function startActivities(host: WorkshopHost, roomState: RoomState): Activities {
  const { editor, stored, sharing } = host
  const activities = createActivities(editor, sharing.subject, stored.isSaved)
  const { writing } = activities
  remember(
    `drafts.${stored.record.get().id}`,
    activities.drafts,
    v.record(v.string(), v.string()),
    'sessionStorage',
  )
  writing.notes.subscribe((notes) =>
    roomState.own.setKey('privateNotes', notes.filter(({ text }) => text.trim()).length || undefined),
  )
  editor.commands.add(activityCommands(editor, activities, startChanges(host, activities)))
  show('canvas', Pins, { editor, activities })
  cardControls.set({ component: CardControls, writing })
  show('notices', ActivityNotices, { editor, activities, roomState, subject: sharing.subject })
  startVoting(editor, activities.voting)
  show('side', QuickNoteButton, { editor, status: sharing.status })
  return activities
}
