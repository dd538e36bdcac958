import { atom, computed } from 'nanostores'
import { Idle } from '../../kiosk/idle'
import { takeOlderVisit } from '../../kiosk/older-visit'
import { resetMilliseconds, tourOf, type KioskAddress } from '../../kiosk/settings'
import { Visit } from '../../kiosk/visit'
import { resetWhenIdle } from '../../kiosk/walk-up'
import { keepInView } from '../../kiosk/wall'
import { servedVersion, watchForUpgrade } from '../../browser/offline/upgrade'
import { deleteBoard } from '../../core/storage/library/board-actions'
import { chromeMode } from '../chrome/panels'
import { show } from '../chrome/slots'
import type { WorkshopHost } from '../chrome/workshop-host'
import { serverAnswers } from '../sharing/server-answers'
import { startWorkshop } from '../workshop/start'
import Countdown from './Countdown.svelte'
import KioskNotice from './KioskNotice.svelte'
import { lockDown } from './lock-down'
import ViewCode from './ViewCode.svelte'
import { keepScreenAwake } from './wake-lock'

const TOUCHES = ['pointerdown', 'pointermove', 'keydown', 'input', 'wheel']
const BEFORE_UPGRADE_MILLISECONDS = 20_000

/** The server is asked again just before: with it gone, a reload would leave an error page that nobody is there to clear. */
function reloadAfterUpgrade({ sharing, stored }: WorkshopHost, idle: Idle): void {
  const isOutdated = atom(false)
  const answers = serverAnswers(sharing)
  watchForUpgrade(answers, () => isOutdated.set(true))
  const isDue = computed(
    [isOutdated, idle.lasting(BEFORE_UPGRADE_MILLISECONDS), answers, stored.isSaved],
    (outdated, isIdle, isUp) => outdated && isIdle && isUp && !stored.hasUnsavedWork,
  )
  watchForUpgrade(isDue, () => isDue.get() && location.reload())
}

/** A document remembers that shapes were deleted, so a kiosk's own board is swapped for a new one when that is safe. */
async function replaceBoard({ stored }: WorkshopHost, visit: Visit, forgetBoard: () => void): Promise<void> {
  if ((await servedVersion()) === 'none' || visit.hasChanges) return
  document.body.inert = true
  forgetBoard()
  await stored.close()
  await deleteBoard(stored.store, stored.record.get()).finally(() => location.reload())
}

export async function startKiosk(host: WorkshopHost, address: KioskAddress): Promise<void> {
  const { settings, forgetBoard, screen } = address
  const { editor, stored, sharing } = host
  const resetAfter = resetMilliseconds(settings)
  const isWall = editor.board.readOnly
  const idle = new Idle(editor.clock)
  for (const type of TOUCHES) addEventListener(type, () => idle.touch(), { capture: true, passive: true })
  chromeMode.set(isWall ? 'wall' : 'kiosk')
  lockDown(editor.commands)
  keepScreenAwake()
  reloadAfterUpgrade(host, idle)
  show('notices', KioskNotice, { sharing, stored })
  if (settings.has('qr')) {
    // Before the canvas is measured.
    document.documentElement.dataset.viewCode = ''
    show('canvas', ViewCode, { sharing })
  }
  let endVisit = (): unknown => undefined
  screen?.attach(host, () => endVisit())
  const { following } = startWorkshop(host, { takesPart: isWall || resetAfter === null })
  if (isWall) return keepInView(editor, following, idle, tourOf(address))

  editor.tool.set('pen')
  if (resetAfter === null) return
  const visit = new Visit(editor.board, sharing.subject)
  visit.note(await takeOlderVisit(editor.board, stored.record.get().id))
  endVisit = () => visit.takeBack()
  const countdown = resetWhenIdle(editor, visit, idle, resetAfter, (wasUsed) => {
    if (wasUsed && forgetBoard) void replaceBoard(host, visit, forgetBoard)
  })
  show('notices', Countdown, { countdown })
}
