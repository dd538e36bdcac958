import type { Signs } from '../../workshop/signs'
import { PrivateNotes, type PrivateWriting } from '../../workshop/working/private-writing'
import { createWorking } from '../../workshop/working/working'
import { show } from '../chrome/slots'
import type { WorkshopHost } from '../chrome/workshop-host'
import { remember } from '../kit/remembered'
import { showError } from '../kit/toasts'
import { workingCommands } from './commands'
import { hasNewResults } from './dialogs'
import Pins from './Pins.svelte'
import PrivateCards from './PrivateCards.svelte'
import QuickNoteButton from './QuickNoteButton.svelte'
import WorkingNotices from './WorkingNotices.svelte'

/** Private notes outlast the tab, and two tabs of one browser share them. */
function keepOnDevice(writing: PrivateWriting, name: string): void {
  const readAgain = remember(name, writing.notes, PrivateNotes)
  writing.refresh()
  addEventListener('storage', ({ key }) => key?.endsWith(name) && readAgain())
}

export function startWorking({ editor, stored, sharing }: WorkshopHost, signs: Signs): void {
  const working = createWorking(editor, sharing.subject, stored.isSaved, showError)
  const { writing } = working
  if (!editor.board.readOnly) keepOnDevice(writing, `private.${stored.record.get().id}`)
  writing.notes.subscribe((notes) =>
    signs.own.setKey('privateNotes', notes.filter(({ text }) => text.trim()).length || undefined),
  )
  working.voting.vote.listen((now, before) => hasNewResults.set(!!before?.isOpen && !now?.isOpen))
  editor.commands.add(workingCommands(editor, working))
  show('canvas', Pins, { editor, working })
  show('canvas', PrivateCards, { editor, writing })
  show('notices', WorkingNotices, { editor, working, signs, subject: sharing.subject })
  show('side', QuickNoteButton, { editor })
}
