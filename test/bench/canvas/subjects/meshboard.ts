import type { Page } from '@playwright/test'
import { TestServer } from '../../../support/server'
import { addThings } from './meshboard-things'
import type { Subject } from './subject'

async function leaveFitted(page: Page): Promise<void> {
  // Fitting keeps clear of the pen's choices, and the view would be smaller than the peers'.
  await page.keyboard.press('v')
  await page.evaluate(async () => {
    for (let frame = 0; frame < 10; frame++) await window.probe.afterPaint()
  })
  await page.evaluate(() => window.meshboard.zoomToFit())
  await page.waitForFunction(() => window.meshboard.status().saved)
  // Leaving is what stores the view.
  await page.evaluate(() => dispatchEvent(new Event('pagehide')))
}

export const meshboard: Subject = {
  name: 'Meshboard',
  penKey: 'p',
  leastZoom: 0,
  wheelToZoom: (_, growth) => -100 * Math.log1p(growth),
  async start() {
    const server = await new TestServer().start()
    return { url: `${server.url}new`, stop: () => server.stop() }
  },
  openFile: (page) =>
    page.evaluate(() => window.meshboard.importFile(window.probe.file).then(window.meshboard.zoomToFit)),
  addThings,
  store: leaveFitted,
  async showActualSize(page) {
    await page.evaluate(() => window.meshboard.zoomToFit())
    await page.keyboard.press('Shift+0')
  },
  leaveFitted,
  positions: (page) =>
    page.evaluateHandle(() => new Map(window.meshboard.shapes().map(({ id, x, y }) => [id, `${x} ${y}`]))),
}
