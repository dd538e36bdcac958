import { setTimeout as sleep } from 'node:timers/promises'
import type { CDPSession, Page } from '@playwright/test'

type MouseInput = { type: 'mouseMoved' | 'mouseWheel'; x: number; y: number }

const FRAME = 1000 / 60
const QUIET_WINDOW = 200
/** A page that uses less than this share of its main thread has finished its work. */
const QUIET_SHARE = 0.1
const MAX_WINDOWS = 300

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN
}

/** Reads how hard a page works. Main-thread time is CPU time, so other load on the machine adds little to it. */
export class Meter {
  private constructor(
    private readonly page: Page,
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
    return (await this.metric('JSHeapUsedSize')) / 2 ** 20
  }

  async whenQuiet(): Promise<void> {
    for (let tries = 0; tries < MAX_WINDOWS; tries++) {
      const before = await this.busyMilliseconds()
      await sleep(QUIET_WINDOW)
      if ((await this.busyMilliseconds()) - before < QUIET_WINDOW * QUIET_SHARE) return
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
    const frames = Math.min(count, intervals.length + 1)
    return { 'main thread, ms a frame': busy / frames, 'p95 frame, ms': percentile(intervals, 0.95) }
  }

  /** Times the answer to a key or a release. */
  async response(input: () => Promise<unknown>) {
    const before = await this.busyMilliseconds()
    await input()
    const answer = await this.page.evaluate(() => window.probe.response())
    return { 'answer, ms': answer, 'answer, main thread ms': (await this.busyMilliseconds()) - before }
  }

  private async metric(name: string): Promise<number> {
    const { metrics } = await this.session.send('Performance.getMetrics')
    return metrics.find((metric) => metric.name === name)!.value
  }
}
