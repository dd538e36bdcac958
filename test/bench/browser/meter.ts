import { setTimeout as sleep } from 'node:timers/promises'
import type { CDPSession, Page } from '@playwright/test'
import { PNG } from 'pngjs'
import { percentile } from '../tally'

type MouseInput = { type: 'mouseMoved' | 'mouseWheel'; x: number; y: number }

const FRAME = 1000 / 60
/** Longer than Meshboard waits before it sharpens a view. */
const QUIET_WINDOW = 140
/** A page that uses less than this share of its main thread has finished its work. */
const QUIET_SHARE = 0.1
const MAX_WINDOWS = 600

/** Reads how hard a page works. Main-thread time is CPU time, so other load on the machine adds little to it. */
export class Meter {
  private constructor(
    readonly page: Page,
    readonly session: CDPSession,
  ) {}

  static async attach(page: Page): Promise<Meter> {
    const session = await page.context().newCDPSession(page)
    await session.send('Performance.enable', { timeDomain: 'threadTicks' })
    return new Meter(page, session)
  }

  async busyMilliseconds(): Promise<number> {
    return (await this.metric('TaskDuration')) * 1000
  }

  async heapMegabytes(): Promise<number> {
    await this.session.send('HeapProfiler.collectGarbage')
    return (await this.metric('JSHeapUsedSize')) / 1e6
  }

  async screenshot(): Promise<Buffer> {
    const { data } = await this.session.send('Page.captureScreenshot', { optimizeForSpeed: true })
    return Buffer.from(data, 'base64')
  }

  async pixels(): Promise<PNG> {
    return PNG.sync.read(await this.screenshot(), { checkCRC: false })
  }

  async whenQuiet(): Promise<void> {
    let before = await this.busyMilliseconds()
    for (let tries = 0; tries < MAX_WINDOWS; tries++) {
      await sleep(QUIET_WINDOW)
      const after = await this.busyMilliseconds()
      if (after - before < QUIET_WINDOW * QUIET_SHARE) return
      before = after
    }
    throw new Error('The page never came to rest.')
  }

  /** Sends input 60 times a second, as a device does, whether or not the page keeps up. */
  async frames(count: number, eventAt: (index: number) => MouseInput) {
    await this.page.evaluate(() => window.probe.record())
    const before = await this.busyMilliseconds()
    const started = performance.now()
    const sent = []
    for (let index = 0; index < count; index++) {
      await sleep(Math.max(0, started + index * FRAME - performance.now()))
      sent.push(this.session.send('Input.dispatchMouseEvent', eventAt(index)))
    }
    await Promise.all(sent)
    const intervals = await this.page.evaluate(() => window.probe.intervals())
    const busy = (await this.busyMilliseconds()) - before
    return {
      cost: busy / Math.min(count, intervals.length + 1),
      p95: Math.round(percentile(intervals, 0.95)),
    }
  }

  /** The longest task from the start of some work until the page is at rest. */
  async longestTask(work: () => Promise<unknown>): Promise<number> {
    await this.page.evaluate(() => window.probe.takeLongestTask())
    await work()
    await this.whenQuiet()
    return this.page.evaluate(() => window.probe.takeLongestTask())
  }

  private async metric(name: string): Promise<number> {
    const { metrics } = await this.session.send('Performance.getMetrics')
    return metrics.find((metric) => metric.name === name)!.value
  }
}
