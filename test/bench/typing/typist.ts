import type { Page } from '@playwright/test'
import { Meter } from '../browser/meter'
import { SCREEN, type Profile } from '../browser/profile'

const FIELD = '.ProseMirror:focus'

/** Types into a page with real keys, and reads what each costs it and a colleague's page. */
export class Typist {
  private colleague?: Meter

  private constructor(
    readonly page: Page,
    readonly meter: Meter,
  ) {}

  static async at(profile: Profile, url: string): Promise<Typist> {
    const { page } = await profile.open(url)
    return new Typist(page, await Meter.attach(page))
  }

  /** Has a colleague open the board in another browser, and look at its middle at 100 %. */
  async invite(profile: Profile): Promise<void> {
    const { page } = await profile.open(await this.page.evaluate(() => window.meshboard.links().edit))
    this.colleague = await Meter.attach(page)
    await this.whenShared()
    await page.evaluate(() => window.meshboard.zoomToFit())
    await page.keyboard.press('Shift+0')
  }

  /** Opens the text at some pixels from the middle of the screen. */
  async openText([x, y] = [0, 0]): Promise<void> {
    await this.page.keyboard.press('v')
    await this.meter.whenQuiet()
    await this.page.mouse.dblclick(SCREEN.width / 2 + x, SCREEN.height / 2 + y)
    await this.warmUp()
  }

  /** Opens the text that a search leads to. The colleague goes there too. */
  async openFound(word: string): Promise<void> {
    for (const meter of [this.colleague, this.meter]) {
      const { page } = meter
      await page.keyboard.press('v')
      await page.keyboard.press('Control+f')
      await page.locator('[role=search] input').fill(word)
      await page.locator('[role=search] [role=status]', { hasText: '1 of 1' }).waitFor()
      await page.keyboard.press('Escape')
      await meter.whenQuiet()
    }
    await this.page.keyboard.press('F2')
    await this.warmUp()
  }

  /** Puts the caret at a share of the way through the open text. */
  async goTo(share: number): Promise<void> {
    await this.page.evaluate(
      ([selector, wanted]) => {
        const field = document.querySelector(selector)
        const texts = document.createTreeWalker(field, NodeFilter.SHOW_TEXT)
        let left = Math.floor(field.textContent.length * wanted)
        while (texts.nextNode() && left > texts.currentNode.length) left -= texts.currentNode.length
        getSelection().collapse(texts.currentNode, left)
      },
      [FIELD, share],
    )
    await this.meter.whenQuiet()
  }

  /** The milliseconds of main thread for each step, with the frame that shows it and all that follows. */
  async cost(steps: readonly (() => Promise<unknown>)[]): Promise<{ own: number; colleague?: number }> {
    const meters = [this.meter, this.colleague].filter((meter) => meter !== undefined)
    const busy = () =>
      Promise.all(meters.map((meter) => meter.whenQuiet().then(() => meter.busyMilliseconds())))
    const before = await busy()
    for (const step of steps) {
      await step()
      await this.page.evaluate(() => window.probe.afterPaint())
    }
    const [own, colleague] = (await busy()).map((after, at) => (after - before[at]) / steps.length)
    await this.whenShared()
    return { own, colleague }
  }

  /** Japanese goes through an input method, which shows each letter and then commits it: two steps. */
  keysOf(text: string): (() => Promise<unknown>)[] {
    const { page, meter } = this
    return [...text].flatMap((key) =>
      key <= '~'
        ? () => page.keyboard.press(key)
        : [
            () =>
              meter.session.send('Input.imeSetComposition', {
                text: key,
                selectionStart: 1,
                selectionEnd: 1,
              }),
            () => page.keyboard.insertText(key),
          ],
    )
  }

  /** How often the board has a phrase. tldraw keeps its texts in the page, some of them twice. */
  async countOf(phrase: string): Promise<number> {
    const texts = await this.page.evaluate(() =>
      window.meshboard
        ? [String(window.meshboard.shapes().map(({ text, rows }) => rows ?? text))]
        : [...document.querySelectorAll('.tl-rich-text')].map(({ textContent }) => textContent),
    )
    return Math.max(...texts.map((text) => text.split(phrase).length - 1))
  }

  /** The first keys have a page fetch and compile code, which happens once. */
  private async warmUp(): Promise<void> {
    await this.page.waitForFunction((field) => document.querySelector(field), FIELD)
    await this.goTo(1)
    await this.page.keyboard.type(' ok ')
  }

  private async whenShared(): Promise<void> {
    if (!this.colleague) return
    const digest = await this.page.evaluate(() => window.meshboard.digest())
    await this.colleague.page.waitForFunction((same) => window.meshboard.digest() === same, digest, {
      polling: 100,
    })
  }
}
