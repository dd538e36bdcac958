import * as v from 'valibot'
import { createLeading, type Leading } from '../../workshop/leading/leading'
import { Slide, TimerSetting, type Signs } from '../../workshop/signs'
import { show } from '../chrome/slots'
import type { WorkshopHost } from '../chrome/workshop-host'
import { remember } from '../kit/remembered'
import { follow } from '../sharing/follow'
import { leadingCommands } from './commands'
import FloatingReactions from './FloatingReactions.svelte'
import LaserTrails from './LaserTrails.svelte'
import LeadingNotices from './LeadingNotices.svelte'
import ReactionButtons from './ReactionButtons.svelte'
import SlideBar from './SlideBar.svelte'
import SlideMask from './SlideMask.svelte'
import TimerChip from './TimerChip.svelte'

/** A reload carries on with the timer, the slide and the pause. Only the timer outlasts the tab. */
function carryOn({ timer, slides, pause }: Leading, { editor, stored }: WorkshopHost): void {
  if (editor.board.readOnly) return
  const { id } = stored.record.get()
  const heard = timer.setting.get()
  remember(`timer.${id}`, timer.setting, v.nullable(TimerSetting))
  if (heard) timer.setting.set(heard)
  remember(`pause.${id}`, pause.isMine, v.boolean(), 'sessionStorage')
  remember(`slide.${id}`, slides.current, v.nullable(Slide), 'sessionStorage')
  slides.refresh()
}

export function startLeading(host: WorkshopHost, signs: Signs): Leading {
  const { editor, sharing } = host
  const leading = createLeading(editor, sharing, signs)
  carryOn(leading, host)
  editor.commands.add(leadingCommands(editor, leading))
  follow.set((channel) => leading.following.follow(channel))
  show('canvas', SlideMask, { editor, leading })
  show('canvas', LaserTrails, { editor, signs, companions: sharing.companions })
  show('canvas', FloatingReactions, { signs })
  show('notices', TimerChip, { editor, timer: leading.timer })
  show('notices', LeadingNotices, { editor, leading, access: sharing.access })
  show('side', ReactionButtons, { leading })
  show('tools', SlideBar, { editor, slides: leading.slides })
  return leading
}
