import type { Page } from '@playwright/test'
import { draw, expectSaved, linksOf, openBoard, shapeCountOf } from './support/board'
import { expect, test } from './support/fixtures'
import { upgradableServer } from './support/upgrade'
import { chooseInWorkshop, press } from './support/workshop'

const expectInstalled = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller)
const cacheCount = (page: Page) => page.evaluate(async () => (await caches.keys()).length)
const scriptsOf = (page: Page) =>
  page.evaluate(() =>
    performance.getEntriesByType('resource').flatMap(({ name }) => /assets\/(.+\.js)$/.exec(name)?.[1] ?? []),
  )

test('with the server gone, the installed app starts, lists its boards, opens one and exports it', async ({
  page,
  context,
  server,
}) => {
  await openBoard(page, server.localUrl)
  await draw(page, 'r', [400, 200], [600, 300])
  await expectSaved(page)
  await expectInstalled(page)
  const devtools = await context.newCDPSession(page)
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors')
  expect(installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== 'in-incognito')).toEqual([])
  await server.stop('SIGKILL')
  await devtools.send('Network.clearBrowserCache')
  const { edit } = await linksOf(page)
  await page.close()

  const later = await openBoard(await context.newPage(), `${server.localUrl}new`)
  await later.goto(`${server.localUrl}?boards`)
  await expect(later.getByRole('listitem').locator('img[src]')).toBeVisible()
  await later.goto('about:blank')
  await openBoard(later, edit)
  expect(await shapeCountOf(later)).toBe(1)
  expect(
    await later.evaluate(async () => (await window.meshboard.exportFile('pdf')).slice(0, 4).text()),
  ).toBe('%PDF')
})

test('an upgrade leaves an open tab working, and a reload gets the new version whole', async ({
  page,
  context,
}) => {
  await using host = await upgradableServer()
  await openBoard(page, host.server.localUrl)
  await draw(page, 'r', [400, 200], [600, 300])
  await expectInstalled(page)

  await host.upgrade()
  await expect(page.getByText('A new version of Meshboard is ready.')).toBeVisible()
  const second = await openBoard(await context.newPage(), page.url())
  await expect.poll(() => cacheCount(second)).toBe(2)
  await (await context.newCDPSession(page)).send('Network.clearBrowserCache')
  await page.bringToFront()
  expect(await page.evaluate(async () => (await window.meshboard.exportFile('svg')).type)).toBe(
    'image/svg+xml',
  )
  expect((await scriptsOf(page)).filter((name) => name.startsWith('next-'))).toEqual([])

  const isTakenOver = async () => {
    const { installing, waiting, active } = await navigator.serviceWorker.ready
    return !installing && !waiting && active?.state === 'activated'
  }
  await expect.poll(() => second.evaluate(isTakenOver)).toBe(true)
  await second.close()
  await press(page, 'Reload')
  await expect.poll(() => cacheCount(page).catch(() => 0)).toBe(1)
  await host.server.stop('SIGKILL')
  await page.reload()
  await chooseInWorkshop(page, 'Add a template…')
  await expect(page.getByRole('button', { name: 'Kanban' })).toBeVisible()
  expect(await shapeCountOf(page)).toBe(1)
  expect((await scriptsOf(page)).filter((name) => !name.startsWith('next-'))).toEqual([])
})
