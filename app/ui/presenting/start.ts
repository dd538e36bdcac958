import * as v from 'valibot'
import { createPresenting, type Presenting } from '../../workshop/presenting/presenting'
import { Slide, TimerSetting, type RoomState } from '../../workshop/room-state'
import { show } from '../chrome/slots'
import type { WorkshopHost } from '../chrome/workshop-host'
import { remember } from '../kit/remembered'
import { follow } from '../sharing/follow'
import { prepareChime } from './chime'
import { presentingCommands } from './commands'
import FloatingReactions from './FloatingReactions.svelte'
import LaserTrails from './LaserTrails.svelte'
import PresentingNotices from './PresentingNotices.svelte'
import ReactionButtons from './ReactionButtons.svelte'
import SlideBar from './SlideBar.svelte'
import SlideMask from './SlideMask.svelte'
import TimerChip from './TimerChip.svelte'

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
  slides.refresh()
}

export function startPresenting(host: WorkshopHost, roomState: RoomState): Presenting {
  const { editor, sharing } = host
  const presenting = createPresenting(editor, sharing, roomState)
  carryOn(presenting, host)
  editor.commands.add(presentingCommands(editor, presenting))
  follow.set((channel) => presenting.following.follow(channel))
  show('canvas', SlideMask, { editor, presenting })
  show('canvas', LaserTrails, { editor, roomState, companions: sharing.companions })
  show('canvas', FloatingReactions, { roomState })
  const { timer } = presenting
  const chime = prepareChime(() => roomState.others.get().length > 0 || timer.left() !== null)
  show('notices', TimerChip, { editor, timer, chime })
  show('notices', PresentingNotices, { editor, presenting, access: sharing.access })
  show('side', ReactionButtons, { presenting })
  show('tools', SlideBar, { editor, slides: presenting.slides })
  return presenting
}
