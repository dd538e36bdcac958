import { atom, computed } from 'nanostores'
import { Idle } from '../../kiosk/idle'
import { resetMilliseconds, tourOf, type KioskAddress } from '../../kiosk/settings'
import { keepInView } from '../../kiosk/wall'
import { watchForUpgrade } from '../../browser/offline/upgrade'
import { chromeMode } from '../chrome/panels'
import { show } from '../chrome/slots'
import type { WorkshopHost } from '../chrome/workshop-host'
import { serverAnswers } from '../sharing/server-answers'
import { startWorkshop } from '../workshop/start'
import KioskNotice from './KioskNotice.svelte'
import { lockDown } from './lock-down'
import { startWalkUp } from './start-walk-up'
import ViewCode from './ViewCode.svelte'
import { keepScreenAwake } from './wake-lock'

export { boardToShow } from './start-walk-up'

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

export async function startKiosk(host: WorkshopHost, address: KioskAddress): Promise<void> {
  const { settings, screen } = address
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
  endVisit = (await startWalkUp(host, address, idle, resetAfter)).endVisit
}
