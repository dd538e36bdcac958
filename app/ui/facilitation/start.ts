import ShieldCheck from '@lucide/svelte/icons/shield-check'
import Users from '@lucide/svelte/icons/users'
import { computed } from 'nanostores'
import { t } from '../../core/language/translate'
import { breakoutsOf, type Person } from '../../workshop/breakouts/breakouts'
import { OwnGroup } from '../../workshop/breakouts/own-group'
import { facilitationOf } from '../../workshop/facilitation'
import type { Presenting } from '../../workshop/presenting/presenting'
import { show } from '../chrome/slots'
import type { WorkshopHost } from '../chrome/workshop-host'
import { addIcons } from '../commands/icons'
import { openDialog } from '../kit/dialogs'
import { isCompact } from '../kit/media'
import { toast } from '../kit/toasts'
import BreakoutNotices from './BreakoutNotices.svelte'
import { ownWorkshop } from './own-workshop'

const DIALOGS = {
  guests: () => import('./GuestsDialog.svelte'),
  breakouts: () => import('./BreakoutsDialog.svelte'),
}

/** Tells a person what they may do, when they arrive in a workshop and whenever that changes. */
function announceRights({ editor: { board } }: WorkshopHost): void {
  if (board.readOnly || board.isOwner) return
  let takeDown = (): void => {}
  board.isGuest.subscribe((isGuest, wasGuest) => {
    if (!isGuest && !wasGuest) return
    takeDown()
    if (isGuest)
      takeDown = toast(t('In this workshop you can add things, change your own, vote and comment.'))
    else if (facilitationOf(board).isRunning.get()) takeDown = toast(t('You are now a facilitator.'))
    else takeDown = toast(t('The workshop has ended. You can change everything again.'))
  })
}

/** Guests and facilitators, and breakout groups. */
export function startFacilitation(host: WorkshopHost, presenting: Presenting): void {
  const { editor, sharing } = host
  const { board, commands } = editor
  const { following, roomState } = presenting
  const self = (): Person => ({
    subject: sharing.subject,
    role: sharing.access.get().role,
  })
  const isCaughtUp = computed(sharing.status, ({ state }) => state === 'SYNCED')
  const ownGroup = new OwnGroup(editor, presenting, self, isCaughtUp)

  function callBack(): void {
    breakoutsOf(board).end()
    following.summon()
    toast(t('Everyone now sees this part of the board'))
  }

  addIcons({ 'lead.guests': ShieldCheck, 'work.breakouts': Users })
  commands.add([
    {
      id: 'work.breakouts',
      section: 'workshop',
      label: () => t('Breakout groups…'),
      leads: true,
      run: () => void openDialog(DIALOGS.breakouts, { editor, presenting, callBack }),
    },
  ])
  if (board.isOwner) {
    ownWorkshop.set(facilitationOf(board))
    commands.add([
      {
        id: 'lead.guests',
        section: 'workshop',
        label: () => t('Guests and facilitators…'),
        keywords: () => [t('Start the workshop'), t('End the workshop')],
        run: () => void openDialog(DIALOGS.guests, { board, roomState, sharing }),
      },
    ])
  }
  // Plain http keeps a dialog through an outage only by loading it. Guests need neither, and a phone is as a rule a guest's.
  computed(
    [facilitationOf(board).mayLead, roomState.others],
    (may, { length }) => may && length > 0 && (board.isOwner || !isCompact.get()),
  ).subscribe((isNeeded) => isNeeded && Object.values(DIALOGS).forEach((load) => void load().catch(() => {})))
  announceRights(host)
  show('notices', BreakoutNotices, { editor, roomState, ownGroup, callBack })
}
