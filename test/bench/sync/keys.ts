import { setTimeout as sleep } from 'node:timers/promises'
import { expect, type Browser } from '@playwright/test'
import { digestOf, linksOf, openBoard, statusOf } from '../../browser/support/board'
import { obstruct } from '../../browser/support/networks'
import { HeadlessMember } from '../../support/headless-member'
import type { TestServer } from '../../support/server'
import { KEY_MILLISECONDS, wordsOf } from './rig/typing'

const PATIENCE = { timeout: 300_000 }

/** All that the app sends for each key, when it types into a note through the relay and three viewers watch. */
export async function bytesForKeys(browser: Browser, server: TestServer, notes: number, keys: number) {
  const page = await browser.newPage()
  await obstruct(page.context(), 'no WebRTC')
  await page.addInitScript(`
    window.sent = 0
    const { send } = WebSocket.prototype
    WebSocket.prototype.send = function (data) {
      sent += data.byteLength
      send.call(this, data)
    }`)
  await openBoard(page, `${server.url}new`)
  const shapes = Array.from({ length: notes }, (_, at) => ({
    type: 'note',
    x: 4000 + (at % 200) * 220,
    y: Math.floor(at / 200) * 220,
    text: `Idea ${at}`,
  }))
  await page.evaluate((text) => void window.meshboard.add(JSON.parse(text)), JSON.stringify(shapes))
  await page.evaluate(() => window.meshboard.share())
  const { view } = await linksOf(page)
  const viewers = [1, 2, 3].map((seat) => new HeadlessMember(server, view, `Viewer ${seat}`))
  async function untilInStep(): Promise<void> {
    const digests = async () => [await digestOf(page), ...viewers.map(({ session }) => session.digest())]
    await expect.poll(async () => new Set(await digests()).size, PATIENCE).toBe(1)
    await expect.poll(async () => (await statusOf(page)).held, PATIENCE).toBe(true)
  }
  try {
    for (const viewer of viewers) await viewer.join()
    await page.keyboard.press('n')
    await page.mouse.click(640, 360)
    await page.locator('[contenteditable=true]:focus').waitFor(PATIENCE)
    await untilInStep()
    const [before, words] = [await page.evaluate('sent'), wordsOf(keys)]
    for (const key of words) await Promise.all([page.keyboard.press(key), sleep(KEY_MILLISECONDS)])
    await untilInStep()
    for (const { board } of viewers) expect(board.all().filter(({ text }) => text === words)).toHaveLength(1)
    return ((await page.evaluate('sent')) - before) / keys
  } finally {
    await Promise.all([page.close(), ...viewers.map((viewer) => viewer.leave())])
  }
}
