import { base64 } from '@scure/base'
import { atom } from 'nanostores'
import { string } from 'valibot'
import { servedVersion } from '../../browser/offline/upgrade'
import type { Board } from '../../core/board/board'
import type { OpenBoard } from '../../core/open-board'
import { deleteBoard } from '../../core/storage/library/board-actions'
import { Draft } from '../../core/walk-up/draft'
import type { Idle } from '../../kiosk/idle'
import { takeOlderVisit } from '../../kiosk/older-visit'
import type { KioskAddress } from '../../kiosk/settings'
import { Visit } from '../../kiosk/visit'
import { fitWhileWaiting, resetWhenIdle } from '../../kiosk/walk-up'
import { show } from '../chrome/slots'
import type { WorkshopHost } from '../chrome/workshop-host'
import { remember } from '../kit/remembered'
import Countdown from './Countdown.svelte'
import VisitorControls from './VisitorControls.svelte'
import VisitorTools from './VisitorTools.svelte'

const PEN = { strokeWidth: 4 }

let draft: Draft | undefined
/** The room and the draft of a visit that is under way, for as long as a reload takes. */
const interrupted = atom('')

/** The board that a kiosk shows. A walk-up board with a link shows a draft of it. */
export function boardToShow(opened: OpenBoard, { kiosk }: { kiosk?: KioskAddress }): Board {
  if (!kiosk?.settings.has('reset') || kiosk.forgetBoard || opened.board.readOnly) return opened.board
  remember('kiosk.visit', interrupted, string(), 'sessionStorage')
  const [room, update] = interrupted.get().split(' ')
  interrupted.set('')
  draft = new Draft(
    opened,
    update && room === opened.sharing.access.get().room ? base64.decode(update) : undefined,
  )
  return draft.board
}

/** A document remembers that shapes were deleted, so the page starts anew when that is safe. A kiosk's own board goes too. */
async function startAnew(
  { stored, sharing }: WorkshopHost,
  visit: Visit,
  forgetBoard?: () => void,
): Promise<void> {
  if ((await servedVersion()) === 'none' || visit.hasChanges || (!forgetBoard && stored.hasUnsavedWork))
    return
  document.body.inert = true
  forgetBoard?.()
  sharing.flush()
  await stored.close()
  try {
    if (forgetBoard) await deleteBoard(stored.store, stored.record.get())
  } finally {
    location.reload()
  }
}

export async function startWalkUp(
  host: WorkshopHost,
  { forgetBoard }: KioskAddress,
  idle: Idle,
  resetAfter: number,
): Promise<{ endVisit(): void }> {
  const { editor, stored, sharing } = host
  const visit = new Visit(editor.board, sharing.subject)
  const older = await takeOlderVisit(editor.board, stored.record.get().id)
  if (older.length > 0) draft?.takeIn()
  visit.note(older)
  addEventListener('pagehide', () => {
    const update = visit.hasChanges && draft?.unsaved()
    interrupted.set(update ? `${sharing.access.get().room} ${base64.encode(update)}` : '')
  })

  const isWelcoming = atom(!visit.hasChanges)
  const resets = atom(0)
  editor.styles.memory.set({ pen: PEN })
  const { countdown, reset } = resetWhenIdle(editor, visit, idle, resetAfter, (wasUsed) => {
    isWelcoming.set(true)
    resets.set(resets.get() + 1)
    if (wasUsed) void startAnew(host, visit, forgetBoard)
  })
  fitWhileWaiting(editor, isWelcoming)
  document.documentElement.dataset.kiosk = 'walk-up'
  show('tools', VisitorTools, { editor })
  show('notices', VisitorControls, { editor, visit, isWelcoming, resets, reset })
  show('notices', Countdown, { countdown })
  return { endVisit: () => void (visit.hasChanges && visit.takeBack()) }
}
