import CirclePause from '@lucide/svelte/icons/circle-pause'
import Eye from '@lucide/svelte/icons/eye'
import Hand from '@lucide/svelte/icons/hand'
import Magnet from '@lucide/svelte/icons/magnet'
import Play from '@lucide/svelte/icons/play'
import Presentation from '@lucide/svelte/icons/presentation'
import Timer from '@lucide/svelte/icons/timer'
import { isFrame } from '../../core/board/kinds'
import { slidesOf } from '../../core/board/frame-order'
import type { Command } from '../../editor/commands/command'
import type { Editor } from '../../editor/editor'
import { t } from '../../core/language/translate'
import type { Presenting } from '../../workshop/presenting/presenting'
import { addIcons } from '../commands/icons'
import { openDialog } from '../kit/dialogs'
import { toast } from '../kit/toasts'
import { isBarOpen } from './bar'

export function presentingCommands(
  { board, selection, commands }: Pick<Editor, 'board' | 'selection' | 'commands'>,
  { roomState, slides, following, timer, pause, hands }: Presenting,
): Command[] {
  addIcons({
    workshop: Presentation,
    'lead.present': Play,
    'lead.summon': Magnet,
    'lead.follow': Eye,
    'lead.timer': Timer,
    'lead.pause': CirclePause,
    'lead.hand': Hand,
  })
  const hasCompany = (): boolean => roomState.others.get().length > 0

  function present(): void {
    const { only } = selection.now
    if (slidesOf(board).length > 0) slides.start(only && isFrame(only) ? only.id : (only?.frame ?? undefined))
    else if (board.frames().length > 0)
      toast(t('Every frame is skipped. Choose which to show in the list of frames.'))
    else toast(t('Each frame is a slide. Draw one with the frame tool first.'))
  }

  function summon(): void {
    following.summon()
    toast(t('Everyone now sees this part of the board'))
  }

  const entries: Omit<Command, 'section'>[] = [
    {
      id: 'workshop',
      label: () => t('Workshop'),
      keywords: () => [t('Facilitator’s bar')],
      forViewers: true,
      checked: () => isBarOpen.get(),
      run: () => isBarOpen.set(!isBarOpen.get()),
    },
    {
      id: 'lead.present',
      label: () => t('Present frames'),
      keys: ['Alt+P'],
      forViewers: true,
      leads: true,
      run: present,
    },
    {
      id: 'lead.summon',
      label: () => t('Bring everyone to my view'),
      leads: true,
      enabled: hasCompany,
      run: summon,
    },
    {
      id: 'lead.follow',
      label: () => t('Follow someone…'),
      forViewers: true,
      enabled: hasCompany,
      run: () => commands.run('sharing.people'),
    },
    {
      id: 'lead.timer',
      label: () => t('Timer…'),
      leads: true,
      run: () => void openDialog(() => import('./TimerDialog.svelte'), { timer }),
    },
    {
      id: 'lead.pause',
      label: () => t('Pause editing'),
      leads: true,
      checked: () => pause.isMine.get(),
      run: () => (pause.isMine.get() ? pause.resume() : pause.start()),
    },
    {
      id: 'lead.hand',
      label: () => t('Raise hand'),
      keys: ['Shift+U'],
      forViewers: true,
      checked: () => hands.isRaised,
      run: () => hands.setRaised(!hands.isRaised),
    },
  ]
  return entries.map((entry) => ({ ...entry, section: 'workshop' }))
}
