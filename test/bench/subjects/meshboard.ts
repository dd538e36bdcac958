import { execFileSync } from 'node:child_process'
import { TestServer } from '../../support/server'
import type { Subject } from './subject'

export const meshboard: Subject = {
  penKey: 'p',
  async start() {
    execFileSync(process.execPath, ['scripts/ensure-ready.js'], { stdio: 'inherit' })
    const server = await new TestServer().start()
    return { url: server.url, stop: () => server.stop() }
  },
  async whenReady(page) {
    await page.waitForFunction(() => 'meshboard' in window)
    await page.evaluate(() => window.meshboard.ready)
  },
  async load(page) {
    await page.evaluate(() => window.meshboard.importFile(window.probe.takeFile()))
    await page.waitForFunction(() => window.meshboard.status().saved)
    await page.keyboard.press('Escape')
  },
  async look(page, view) {
    await page.evaluate(() => window.meshboard.zoomToFit())
    if (view === '100 %') await page.keyboard.press('Shift+0')
  },
  positions: (page) =>
    page.evaluate(() =>
      Object.fromEntries(window.meshboard.shapes().map(({ id, x, y }) => [id, `${x} ${y}`])),
    ),
  async reopen(page) {
    await page.reload({ waitUntil: 'commit' })
    return (await page.waitForFunction(() => window.probe?.readyAt)).jsonValue()
  },
  async sharpen(page) {
    // Another size of window fits at another zoom.
    const size = page.viewportSize()!
    await page.setViewportSize({ ...size, height: size.height - 2 })
    await page.waitForFunction((height) => innerHeight < height, size.height)
    const milliseconds = await page.evaluate(async () => {
      await new Promise(requestAnimationFrame)
      const started = performance.now()
      await window.meshboard.zoomToFit()
      return performance.now() - started
    })
    await page.setViewportSize(size)
    return milliseconds
  },
  restyle: (page) => page.getByLabel('Violet').first().click(),
}
