import * as v from 'valibot'
import { createPresenting, type Presenting } from '../../workshop/presenting/presenting'
import { Slide, TimerSetting, type RoomState } from '../../workshop/room-state'
import type { Activities } from '../../workshop/activities'
import { keepTitlesClear } from '../../workshop/presenting/clear-titles'
import { facilitationOf } from '../../workshop/facilitation'
import { startAgenda } from '../agenda/start'
import { show } from '../chrome/slots'
import type { WorkshopHost } from '../chrome/workshop-host'
import { isCompact } from '../kit/media'
import { remember } from '../kit/remembered'
import { follow } from '../sharing/follow'
import { isBarOpen } from './bar'
import BarPlace from './BarPlace.svelte'
import { prepareChime } from './chime'
import { keepSlidesClearOfToasts } from './clear-of-toasts'
import { presentingCommands } from './commands'
import FloatingReactions from './FloatingReactions.svelte'
import LaserTrails from './LaserTrails.svelte'
import PresentingNotices from './PresentingNotices.svelte'
import ReactionButtons from './ReactionButtons.svelte'
import { watchSlideMode } from './slide-mode'
import SlideMask from './SlideMask.svelte'
import TimerChip from './TimerChip.svelte'

const PREFETCH_MILLISECONDS = 1000

/** A failure is reported when a part is asked for. */
const fetchLeadingParts = (): unknown =>
  Promise.allSettled([import('./WorkshopBar.svelte'), import('../agenda/AgendaPanel.svelte')])

/** The first release kept only whether there was a pause. */
const PausedAt = v.union([
  v.nullable(v.number()),
  v.pipe(
    v.boolean(),
    v.transform((isPaused) => (isPaused ? Date.now() : null)),
  ),
])

/** A reload carries on with a raised hand, the timer, the slide and the pause. Only the timer outlasts the tab. */
function carryOn({ timer, slides, pause, hands }: Presenting, { editor, stored }: WorkshopHost): void {
  const { id } = stored.record.get()
  remember(`hand.${id}`, hands.since, v.nullable(v.number()), 'sessionStorage')
  if (editor.board.readOnly) return
  const heard = timer.setting.get()
  remember(`timer.${id}`, timer.setting, v.nullable(TimerSetting))
  if (heard) timer.setting.set(heard)
  remember(`pause.${id}`, pause.since, PausedAt, 'sessionStorage')
  remember(`slide.${id}`, slides.current, v.nullable(Slide), 'sessionStorage')
  remember(`lastSlide.${id}`, slides.stoppedAt, v.nullable(v.string()), 'sessionStorage')
  remember(`bar.${id}`, isBarOpen, v.boolean(), 'sessionStorage')
  slides.refresh()
}

export function startPresenting(
  host: WorkshopHost,
  roomState: RoomState,
  activities?: Activities,
): Presenting {
  const { editor, sharing } = host
  const presenting = createPresenting(editor, sharing, roomState)
  carryOn(presenting, host)
  editor.commands.add(presentingCommands(editor, presenting))
  follow.set((channel) => presenting.following.follow(channel))
  watchSlideMode(editor, presenting.slides)
  keepTitlesClear(editor)
  keepSlidesClearOfToasts(presenting)
  const agendaHost = activities && startAgenda(host, activities, presenting)
  show('canvas', SlideMask, { editor, presenting })
  show('canvas', LaserTrails, { editor, roomState, companions: sharing.companions })
  show('canvas', FloatingReactions, { roomState })
  const { timer } = presenting
  const chime = prepareChime(() => roomState.others.get().length > 0 || timer.left() !== null)
  show('notices', TimerChip, { editor, timer, chime })
  show('notices', PresentingNotices, { editor, presenting, access: sharing.access })
  // For when the server is away. A phone that came by a link is a guest's as a rule, and is spared the bytes.
  if (editor.board.isOwner || (!isCompact.get() && facilitationOf(editor.board).mayLead.get()))
    setTimeout(fetchLeadingParts, PREFETCH_MILLISECONDS)
  show('side', ReactionButtons, { presenting })
  show('tools', BarPlace, { editor, presenting, agendaHost, chime })
  return presenting
}
