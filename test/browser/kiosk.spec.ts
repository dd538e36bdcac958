import type { Page } from '@playwright/test'
import {
  drag,
  draw,
  expectOneBoard,
  expectSaved,
  linksOf,
  openBoard,
  shapeCountOf,
  shapesOf,
} from './support/board'
import { expect, test } from './support/fixtures'
import { upgradableServer } from './support/upgrade'

const MINUTE = 60_000

/** Its clock runs as usual, and the test can move it on. */
async function openKiosk(page: Page, link: string): Promise<Page> {
  await page.clock.install()
  return openBoard(page, link)
}

test('a kiosk shows no key, menu or link, has large targets, and keeps its board through a reload', async ({
  newPerson,
}) => {
  const owner = await newPerson()
  const { edit } = await linksOf(owner)
  const kiosk = await newPerson(`${edit}?kiosk`)
  await drag(kiosk, [600, 300], [700, 400])
  for (const key of [
    '?',
    '/',
    'Control+k',
    'Control+f',
    'Control+s',
    'Control+o',
    'Control+a',
    'Shift+L',
    'c',
    'Alt+p',
  ])
    await kiosk.keyboard.press(key)
  await kiosk.mouse.click(650, 350, { button: 'right' })
  await expectSaved(kiosk)

  await expect(kiosk.locator('a, header, [role=dialog], [role=menu], [type=search]')).toHaveCount(0)
  expect(kiosk.url() + (await kiosk.content())).not.toContain(new URL(edit!).hash.slice(2))
  for (const button of await kiosk.getByRole('button').all())
    expect((await button.boundingBox())!.height).toBeGreaterThanOrEqual(48)
  await kiosk.reload()
  await kiosk.evaluate(() => window.meshboard.ready)
  await drag(kiosk, [600, 450], [700, 500])
  await expectOneBoard([owner, kiosk], 2)
})

test('a walk-up board counts down, then takes back the visit with the server gone, and spares the team’s work', async ({
  page,
  newPerson,
  server,
}) => {
  const owner = await newPerson()
  await draw(owner, 'r', [500, 200], [700, 300])
  const [rectangle] = await shapesOf(owner)
  const kiosk = await openKiosk(page, `./?kiosk&reset=5${new URL((await linksOf(owner)).edit!).hash}`)
  await expectOneBoard([owner, kiosk], 1)
  await kiosk.keyboard.press('Control+a')
  await kiosk.keyboard.press('Delete')
  await draw(kiosk, 'p', [600, 400], [700, 500])
  await expectSaved(kiosk)
  await kiosk.reload()
  await expect(kiosk.getByRole('toolbar')).toBeVisible()
  await server.stop('SIGKILL')
  await expect(kiosk.getByText('Cannot reach the server')).toBeVisible()

  await kiosk.mouse.move(610, 410)
  await kiosk.clock.fastForward(4.75 * MINUTE)
  await expect(kiosk.getByRole('alert')).toContainText('Starting afresh in')
  await kiosk.clock.fastForward(0.25 * MINUTE)
  await expect(kiosk.getByRole('button', { name: 'Undo' })).toBeDisabled()
  await expect.poll(() => shapesOf(kiosk)).toEqual([rectangle])

  // Long past the twenty attempts after which any other tab gives up.
  let attempts = 0
  kiosk.on('websocket', () => attempts++)
  await expect
    .poll(() => kiosk.clock.fastForward(MINUTE).then(() => attempts), { intervals: [10] })
    .toBeGreaterThan(25)
})

test('a visitor takes their drawing along, and the kiosk’s own board leaves nothing of it in the browser', async ({
  page,
  browser,
}) => {
  const kiosk = await openKiosk(page, './?kiosk&reset=1')
  const boards = () =>
    kiosk.evaluate(async () =>
      (await indexedDB.databases()).flatMap(({ name }) => (name!.startsWith('meshboard-board-') ? name : [])),
    )
  await expect(kiosk.getByRole('heading', { name: 'Come and draw' })).toBeVisible()
  await drag(kiosk, [600, 300], [700, 400])
  await expectSaved(kiosk)
  const [used] = await boards()
  await kiosk.getByRole('button', { name: 'Take it with you' }).click()
  await expect(kiosk.getByRole('img', { name: 'QR code of your drawing' })).toBeVisible()
  const code = new URL((await kiosk.locator('[data-link]').getAttribute('data-link'))!)

  await Promise.all([
    kiosk.waitForEvent('load'),
    kiosk.getByRole('button', { name: 'Finish and clear' }).click(),
  ])
  await expect(kiosk.getByRole('toolbar')).toBeVisible()
  await kiosk.evaluate(() => window.meshboard.ready)
  expect(await shapeCountOf(kiosk)).toBe(0)
  expect(await boards()).toEqual([expect.not.stringMatching(used)])

  await using context = await browser.newContext()
  const phone = await context.newPage()
  await phone.goto(new URL(code.pathname + code.hash, kiosk.url()).href)
  const [picture] = await Promise.all([
    phone.waitForEvent('download'),
    phone.getByRole('button', { name: 'Save as a picture' }).click(),
  ])
  expect(picture.suggestedFilename()).toBe('My drawing.png')
  await phone.getByRole('button', { name: 'Keep drawing' }).click()
  await expect.poll(() => shapeCountOf(phone).catch(() => 0)).toBe(1)
  expect(await linksOf(phone)).toHaveProperty('owner')
})

test('a wall display has no controls, shows its QR code, and reloads itself after an upgrade', async ({
  page,
  newPerson,
}) => {
  await using host = await upgradableServer()
  const owner = await newPerson(host.server.url)
  await draw(owner, 'r', [500, 200], [700, 300])
  const wall = await openKiosk(page, `${(await linksOf(owner)).view}?kiosk&qr`)
  await expectOneBoard([owner, wall], 1)
  await expect(wall.getByRole('img', { name: 'QR code of the view link' })).toBeVisible()
  await expect(wall.getByRole('button')).toHaveCount(0)
  await expectSaved(wall)
  await wall.clock.fastForward(MINUTE / 2)

  await host.upgrade()
  await expect(wall.locator('script[src*="next-index-"]')).toHaveCount(1)
  await expect(wall.getByRole('img', { name: 'QR code of the view link' })).toBeVisible()
  await expect.poll(() => shapeCountOf(wall).catch(() => 0)).toBe(1)
})

test('a walk-up board starts by itself after an outage cut its first load, and keeps no visitor’s colour', async ({
  page,
}) => {
  await page.clock.install()
  await page.route('**/assets/start-*.js', (route) => route.abort())
  await page.goto('./?kiosk&reset=5')
  await expect(page.getByRole('alert')).toContainText('starts by itself')
  await expect(page.getByRole('button')).toHaveCount(0)
  await page.unrouteAll()
  await page.clock.fastForward(5000)

  const red = page.getByRole('button', { name: 'Red', exact: true })
  await red.click()
  await expect(red).toHaveAttribute('aria-pressed', 'true')
  await drag(page, [600, 300], [700, 400])
  await expectSaved(page)
  await page.reload()
  await expect(red).toHaveAttribute('aria-pressed', 'false')
})
