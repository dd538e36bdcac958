import { setTimeout as sleep } from 'node:timers/promises'
import type { Browser, Page } from '@playwright/test'
import { Meter } from '../browser/meter'

/** Runs in the page. It notes each frame, and for each new shape the end of the first frame that had it. */
const WATCH = `{
  window.watch = { frames: [], shown: {}, cursors: 0 }
  const { port1, port2 } = new MessageChannel()
  port1.onmessage = ({ data }) => data.forEach((id) => (watch.shown[id] = Date.now()))
  const fresh = []
  meshboard.onChange(({ added }) => fresh.push(...added))
  requestAnimationFrame(function onFrame(time) {
    requestAnimationFrame(onFrame)
    watch.frames.push(time)
    if (fresh.length > 0) port2.postMessage(fresh.splice(0))
  })
  setInterval(() => (watch.cursors = Math.max(watch.cursors, document.querySelectorAll('[data-cursor]').length)), 500)
}`

/** The one real browser in the hall, at a phone's size. */
export class Phone {
  private constructor(
    readonly page: Page,
    private readonly meter: Meter,
  ) {}

  static async open(browser: Browser, link: string): Promise<Phone> {
    const page = await browser.newPage({
      viewport: { width: 390, height: 844 },
      hasTouch: true,
      isMobile: true,
    })
    await page.addInitScript(`{
      window.received = 0
      window.WebSocket = class extends WebSocket {
        constructor(url) {
          super(url)
          this.addEventListener('message', ({ data }) => (received += data.byteLength + 4))
        }
      }
    }`)
    const meter = await Meter.attach(page)
    await page.goto(link)
    await page.waitForFunction(() => window.meshboard?.ready.then(() => true))
    await page.waitForFunction(() => window.meshboard?.status().state === 'SYNCED', null, { timeout: 90_000 })
    await page.evaluate(WATCH)
    return new Phone(page, meter)
  }

  slowDown(rate: number): Promise<unknown> {
    return this.meter.session.send('Emulation.setCPUThrottlingRate', { rate })
  }

  async watch(seconds: number) {
    const { page, meter } = this
    await page.evaluate('watch.frames = [], watch.shown = {}, received = 0')
    const before = await meter.busyMilliseconds()
    await sleep(seconds * 1000)
    const busy = (await meter.busyMilliseconds()) - before
    const { frames, shown, cursors, received } = await page.evaluate('({ ...watch, received })')
    const elapsed = frames.at(-1) - frames[0]
    return {
      shown,
      cursors,
      intervals: frames.slice(1).map((time, at) => time - frames[at]),
      load: (100 * busy) / elapsed,
      kilobytesPerSecond: received / elapsed,
    }
  }
}
