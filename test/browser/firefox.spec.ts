import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { launch } from 'puppeteer-core'
import { LAN_HOST } from '../support/server'
import { digestOf, draw, shapeCountOf } from './support/board'
import { expect, test } from './support/fixtures'

const { FIREFOX_PATH, PATH = '' } = process.env
const executablePath =
  FIREFOX_PATH ??
  PATH.split(delimiter)
    .flatMap((folder) => ['firefox-esr', 'firefox'].map((command) => join(folder, command)))
    .find((path) => existsSync(path))

/** Every name resolves to loopback, and nothing is sent by multicast. */
const extraPrefsFirefox = {
  'network.dns.forceResolve': '127.0.0.1',
  'network.dns.localDomains': LAN_HOST,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'dom.security.https_first': false,
  'media.peerconnection.ice.loopback': true,
  'media.peerconnection.ice.obfuscate_host_addresses': false,
}

test.skip(!executablePath, 'Firefox is not installed. Install it, or set FIREFOX_PATH.')

// Playwright drives only its own build of Firefox, so the installed one is driven over WebDriver BiDi.
test('Firefox draws, writes, restyles, pastes, undoes and reloads, in one room with Chromium', async ({
  server,
  newPerson,
}) => {
  test.slow()
  const browser = await launch({ browser: 'firefox', executablePath, extraPrefsFirefox })
  try {
    const page = await browser.newPage()
    const { mouse, keyboard } = page
    const errors: unknown[] = []
    page.on('pageerror', (error) => errors.push(error))
    await page.setViewport({ width: 1280, height: 720 })

    const ready = () => page.evaluate(() => window.meshboard.ready)
    const shapes = () => page.evaluate(() => window.meshboard.ready.then(window.meshboard.shapes))
    const digest = () => page.evaluate(() => window.meshboard.ready.then(window.meshboard.digest))
    async function drag(fromX: number, fromY: number, toX: number, toY: number) {
      await mouse.move(fromX, fromY)
      await mouse.down()
      await mouse.move(toX, toY, { steps: 5 })
      await mouse.up()
    }
    async function command(key: 'z' | 'c' | 'v') {
      const modifier = process.platform === 'darwin' ? 'Meta' : 'Control'
      await keyboard.down(modifier)
      await keyboard.press(key)
      await keyboard.up(modifier)
    }

    await page.goto(server.url)
    await ready()
    await drag(400, 500, 600, 560)
    await page.click('[aria-label="Rectangle"]')
    await drag(400, 200, 560, 300)
    await keyboard.press('Enter')
    await keyboard.type('Idea')
    await page.locator('[data-style-bar] [aria-label="Colour"]').click()
    await page.locator('[aria-label="Red"]').click()
    await keyboard.type(' één')
    await keyboard.press('Escape')
    await keyboard.press('n')
    await mouse.click(900, 250)
    await keyboard.type('Note')
    await keyboard.press('Escape')
    await keyboard.press('a')
    await drag(480, 250, 900, 250)
    await drag(450, 250, 450, 370)
    const drawn = await shapes()
    expect(drawn).toMatchObject([
      { type: 'pen' },
      { type: 'rectangle', x: 400, y: 320, text: 'Idea één' },
      { type: 'note', text: 'Note' },
      { type: 'arrow' },
    ])
    expect(drawn[3].height).toBeGreaterThan(50)

    await command('c')
    await mouse.move(900, 520)
    await command('v')
    await expect.poll(shapes).toHaveLength(5)
    await mouse.click(900, 520, { button: 'right' })
    await page.locator('[role=menuitem] ::-p-text(Delete)').click()
    await expect.poll(shapes).toEqual(drawn)
    await command('z')
    await expect.poll(shapes).toHaveLength(5)

    await page.waitForFunction(() => window.meshboard.status().saved)
    const before = await digest()
    await page.reload()
    await ready()
    expect(await digest()).toBe(before)

    const colleague = await newPerson(await page.evaluate(() => location.href))
    await expect.poll(() => shapeCountOf(colleague)).toBe(5)
    await draw(colleague, 'o', [1000, 400], [1100, 450])
    await expect.poll(shapes).toHaveLength(6)
    expect(await digest()).toBe(await digestOf(colleague))
    expect(errors).toEqual([])
  } finally {
    await browser.close()
  }
})
