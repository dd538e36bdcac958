import type { BrowserContext, Page } from '@playwright/test'
import { draw, expectOneBoard, linksOf, openBoard } from './support/board'
import { expect, test } from './support/fixtures'
import { PHONE } from './support/workshop'

const OWN_STORAGE = 'This app keeps its boards apart from the browser’s'

/** Safari says whether it runs from the home screen. No other browser has the property. */
async function asApple(profile: BrowserContext, standalone: boolean): Promise<BrowserContext> {
  await profile.addInitScript(
    (value) => Object.defineProperty(navigator, 'standalone', { value }),
    standalone,
  )
  return profile
}

/** Where an icon would lead: to the manifest's start, if the page's policy lets one load, or else to the page. */
async function addToHomeScreen(page: Page): Promise<string> {
  await expect(page.locator('meta[name=apple-mobile-web-app-capable]')).toBeAttached()
  const { url, data } = await (await page.context().newCDPSession(page)).send('Page.getAppManifest')
  return url ? new URL(JSON.parse(data!).start_url, url).href : page.url()
}

for (const query of ['', '?kiosk&qr']) {
  test(`an iPad’s icon opens its board${query && ' as a kiosk'}, without the owner’s key, and the server sees no key`, async ({
    newPerson,
    newProfile,
    server,
  }) => {
    const host = await newPerson()
    await draw(host, 'r', [400, 200], [600, 300])
    const { owner, edit } = await linksOf(host)
    const [safari, app] = [await asApple(await newProfile(), false), await asApple(await newProfile(), true)]
    const sent: string[] = []
    for (const profile of [safari, app])
      profile.on('request', (request) =>
        sent.push(request.url().split('#')[0], JSON.stringify(request.headers())),
      )

    const icon = await addToHomeScreen(
      await openBoard(await safari.newPage(), owner!.replace('#', `${query}#`)),
    )

    expect(icon).toBe(edit!.replace('#', `${query}#`))
    const started = await openBoard(await app.newPage(), icon)
    await expectOneBoard([host, started], 1)
    await expect(started.getByText(OWN_STORAGE)).toHaveCount(query ? 0 : 1)
    expect(sent.join() + server.output).not.toContain(edit!.slice(-20))
  })
}

test('an icon whose board stayed in Safari says where it is, and from then on leads to Home', async ({
  newProfile,
}) => {
  const safari = await openBoard(await (await asApple(await newProfile(), false)).newPage())
  const icon = await addToHomeScreen(safari)
  await safari.close()
  const app = await asApple(await newProfile(PHONE), true)

  const first = await openBoard(await app.newPage(), icon)
  await expect(first.getByText(OWN_STORAGE)).toBeVisible()
  await expect(first.getByRole('dialog')).toHaveCount(0)
  await first
    .getByRole('status')
    .filter({ hasText: OWN_STORAGE })
    .getByRole('button', { name: 'Dismiss' })
    .click()
  await first.close()

  const second = await app.newPage()
  await second.goto(icon)
  await expect(second.getByRole('heading', { name: 'Recent' })).toBeVisible()
  await expect(second.getByText(OWN_STORAGE)).toHaveCount(0)
})
