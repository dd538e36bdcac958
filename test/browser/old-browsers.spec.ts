import config from '../../vite.config'
import { expect, test } from './support/fixtures'

const HEADING = { name: 'This browser is too old for Meshboard' }

for (const [path, canParse] of [
  ['./', false],
  ['doctor', false],
  ['./', true],
] as const) {
  test(`at ${path}, an old browser that ${canParse ? 'can' : 'cannot'} parse the app is told which are supported`, async ({
    page,
    guard,
    server,
  }) => {
    guard.allow(/SyntaxError|Invalid regular expression/)
    // To an old browser, a new unit and a new kind of pattern are as meaningless as these.
    await page.route(new URL(path, server.localUrl).href, async (route) => {
      const response = await route.fetch()
      await route.fulfill({ response, body: (await response.text()).replace('1lh', '1unknown') })
    })
    if (!canParse)
      await page.route('**/assets/index-*.js', (route) =>
        route.fulfill({ contentType: 'text/javascript', body: '/(?~a)/' }),
      )

    await page.goto(new URL(path, server.localUrl).href)

    await expect(page.getByRole('heading', HEADING)).toBeInViewport()
    for (const target of config.build.target) {
      const [, name, version] = /(\D+)(.+)/.exec(target)!
      await expect(page.locator('body')).toContainText(new RegExp(`${name}( or \\w+)? ${version}`, 'i'))
    }
    expect(await page.evaluate(() => 'meshboard' in window)).toBe(false)
  })
}

test('a new browser is not called old while the app is on its way', async ({ page }) => {
  await page.route('**/assets/index-*.js', (route) => route.abort())
  await page.goto('./')
  await expect(page.getByRole('heading', { ...HEADING, includeHidden: true })).toBeHidden()
  await expect(page.getByRole('heading', { ...HEADING, includeHidden: true })).toBeAttached()
})
