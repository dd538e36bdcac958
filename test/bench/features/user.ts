import type { Page } from '@playwright/test'
import { Meter } from '../browser/meter'

export interface Timing {
  /** Milliseconds from the last input until the result is there and the board has stopped drawing. */
  readonly wait: number
  readonly longestTask: number
  /** Milliseconds of main thread in all. */
  readonly busy?: number
}

export type Note = (work: string, timing: Timing) => void
type Step = () => Promise<unknown>

/** Works Meshboard's interface with keys and clicks, and times what follows. */
export class User {
  private constructor(
    readonly page: Page,
    readonly meter: Meter,
    private readonly note: Note,
  ) {}

  static async at(page: Page, note: Note): Promise<User> {
    // Listening starts a moment after it is asked for, which a key could beat.
    page.on('filechooser', () => {})
    return new User(page, await Meter.attach(page), note)
  }

  /** `result` must wait for the work's effect, and so fails if there is none. */
  async time(work: string, input: Step, result: Step): Promise<void> {
    const { page } = this
    const before = await this.meter.busyMilliseconds()
    let shownAfter = 0
    const longestTask = await this.meter
      .longestTask(async () => {
        await input()
        await result()
        shownAfter = await page.evaluate(() => window.probe.sinceInput())
      })
      .catch((cause) => Promise.reject(new Error(`${work}: ${cause.message}`, { cause })))
    const wait = Math.max(shownAfter, await page.evaluate(() => window.probe.drawingAfterInput()))
    this.note(work, { wait, longestTask, busy: (await this.meter.busyMilliseconds()) - before })
  }

  /** Times a page from the start of its navigation until `result`. */
  async timePage(work: string, go: Step, result: Step): Promise<void> {
    await Promise.all([this.page.waitForEvent('domcontentloaded'), go()])
    await result()
    const [wait, longestTask] = await this.page.evaluate(async () => [
      await window.probe.sinceInput(),
      window.probe.takeLongestTask(),
    ])
    this.note(work, { wait, longestTask })
  }

  key =
    (key: string): Step =>
    () =>
      this.page.keyboard.press(key)

  /** By its text. Finding it by role is a long task of its own. */
  button =
    (text: string): Step =>
    () =>
      this.page.locator('button', { hasText: text }).first().click()

  menu =
    (item: string): Step =>
    async () => {
      await this.page.locator('button[aria-label="Menu"]').click()
      await this.page.locator('[role=menuitem]', { hasText: item }).click()
    }

  picking =
    (open: Step, paths: string[]): Step =>
    async () => {
      const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), open()])
      await chooser.setFiles(paths)
    }

  sees =
    (selector: string, least = 1): Step =>
    () =>
      this.page.waitForFunction(
        ([query, count]) => document.querySelectorAll(query).length >= count,
        [selector, least],
      )

  has =
    (count: number): Step =>
    () =>
      this.page.waitForFunction((expected) => window.meshboard.shapeCount() === expected, count)

  hasOver =
    (count: number): Step =>
    () =>
      this.page.waitForFunction((least) => window.meshboard.shapeCount() > least, count)

  count(): Promise<number> {
    return this.page.evaluate(() => window.meshboard.shapeCount())
  }

  async dismissToasts(): Promise<void> {
    await this.page.evaluate(() =>
      document.querySelectorAll('button[aria-label="Dismiss"]').forEach((button) => button.click()),
    )
  }

  async closeDialog(): Promise<void> {
    await this.page.keyboard.press('Escape')
    await this.page.waitForFunction(() => !document.querySelector('[role=dialog]'))
  }
}
