import assert from 'node:assert'
import { writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Page } from '@playwright/test'
import { PNG } from 'pngjs'
import { PHONE } from '../../browser/support/workshop'
import { Meter } from '../browser/meter'
import { Profile } from '../browser/profile'
import { SlowLink } from './slow-link'

const [CPU_SLOWDOWN, MEGABITS, ROUND_TRIP] = [4, 5, 50]
/** A browser that has just started is busy for a while with work of its own. */
const START_MILLISECONDS = 700
/** More than any app's own controls have of a note's yellow. */
const LEAST_NOTE_PIXELS = 5000

export interface Phone {
  readonly page: Page
  readonly meter: Meter
  readonly link: SlowLink
}

/** A slow phone on thin Wi-Fi, which has never been to any of the apps. */
export function withPhone<Result>(work: (phone: Phone) => Promise<Result>): Promise<Result> {
  async function use({ context }: Profile): Promise<Result> {
    using link = new SlowLink(MEGABITS, ROUND_TRIP)
    await context.addInitScript('window.isUnscripted = true')
    const [page] = context.pages()
    const meter = await Meter.attach(page)
    await sleep(START_MILLISECONDS)
    await meter.session.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN })
    return await work({ page, meter, link })
  }
  return Profile.use(2, use, PHONE)
}

/** Waits in the page until a condition holds and a frame has shown it. Gives the time since navigation. */
export function whenShown({ page, meter }: Phone, condition: string): Promise<number> {
  const expression = `(async () => {
    while (!(${condition})) await new Promise((resolve) => setTimeout(resolve, 10))
    await probe.afterPaint()
    return performance.now()
  })()`
  const shown = meter.session.send('Runtime.evaluate', { expression, awaitPromise: true })
  const late = sleep(60_000, null, { ref: false })
  return Promise.race([shown, late]).then((answer) => {
    assert(answer && !answer.exceptionDetails, `${page.url().split('#')[0]} never showed ${condition}`)
    return answer.result.value
  })
}

/** Touches an element as soon as it shows. Playwright's own locators would load a large script into the page. */
export async function tap(phone: Phone, selector: string): Promise<void> {
  const { session } = phone.meter
  const element = `document.querySelector(${JSON.stringify(selector)})`
  await whenShown(phone, element)
  const read = async (expression: string) =>
    (await session.send('Runtime.evaluate', { expression, returnByValue: true })).result.value
  await read(
    `${element}.addEventListener('pointerdown', () => (window.wasHit = true)); window.wasHit = false`,
  )
  // It can move from under the finger while the page settles.
  do {
    const { x, y, width, height } = await read(`${element}.getBoundingClientRect().toJSON()`)
    const touchPoints = [{ x: x + width / 2, y: y + height / 2 }]
    await Promise.all([
      session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints }),
      session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] }),
    ])
  } while (!(await read('wasHit')))
}

/** Keeps a screenshot, and fails unless it shows yellow notes. */
export async function assertNotesShown({ meter }: Phone, path: string): Promise<void> {
  const screenshot = await meter.screenshot()
  writeFileSync(path, screenshot)
  const { data } = PNG.sync.read(screenshot, { checkCRC: false })
  let yellow = 0
  for (let at = 0; at < data.length; at += 4)
    if (data[at] > 235 && data[at + 1] > 200 && data[at + 2] < data[at + 1] - 40) yellow++
  assert(yellow >= LEAST_NOTE_PIXELS, `No notes are on the screen in ${path}.`)
}
