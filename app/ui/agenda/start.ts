import ListOrdered from '@lucide/svelte/icons/list-ordered'
import { atom, computed } from 'nanostores'
import * as v from 'valibot'
import { t } from '../../core/language/translate'
import type { Activities } from '../../workshop/activities'
import { Agenda } from '../../workshop/agenda/agenda'
import { comeAlong } from '../../workshop/agenda/come-along'
import type { Presenting } from '../../workshop/presenting/presenting'
import { openPanel } from '../chrome/side-panel'
import { show } from '../chrome/slots'
import type { WorkshopHost } from '../chrome/workshop-host'
import { addIcons } from '../commands/icons'
import { remember } from '../kit/remembered'
import { unseenRound } from '../voting/results'
import Covers from './Covers.svelte'
import type { AgendaHost } from './host'
import StepNotice from './StepNotice.svelte'

export function startAgenda(
  { editor, stored, sharing }: WorkshopHost,
  activities: Activities,
  presenting: Presenting,
): AgendaHost {
  const { id } = stored.record.get()
  const agenda = new Agenda(editor.board)
  const [doneWith, visited] = [atom<string | null>(null), atom<string | null>(null)]
  const host = { editor, agenda, activities, presenting, doneWith }
  remember(`done.${id}`, doneWith, v.nullable(v.string()), 'sessionStorage')
  remember(`step.${id}`, visited, v.nullable(v.string()), 'sessionStorage')
  doneWith.subscribe((mark) => presenting.roomState.own.setKey('doneWith', mark ?? undefined))
  comeAlong(editor.board, agenda, presenting, sharing.subject, visited)
  // Word of a result lasts for the step after its vote, and does not pile up with later notices.
  let unseenAtLastStep: string | null = null
  computed(agenda.run, (run) => run?.visit).listen(() => {
    if (unseenRound.get() === unseenAtLastStep) unseenRound.set(null)
    unseenAtLastStep = unseenRound.get()
  })
  addIcons({ 'work.agenda': ListOrdered })
  editor.commands.add([
    {
      id: 'work.agenda',
      section: 'workshop',
      label: () => t('Agenda'),
      leads: true,
      run() {
        // A presentation has no side panel.
        presenting.slides.stop()
        void openPanel(() => import('./AgendaPanel.svelte'), { host })
      },
    },
  ])
  show('canvas', Covers, { editor, agenda })
  show('notices', StepNotice, { host })
  return host
}
