import { fetchedBy } from './support/fetched'
import { expect, test } from './support/fixtures'

// On plain http a browser asks for gzip, which is larger than Brotli.
test('a first visit fetches at most 200 kB before the first stroke', async ({ page }) => {
  // As a person does. A script that waits for `meshboard.ready` is also sent the code for scripts.
  await page.goto('./')
  await expect(page.getByRole('button', { name: 'Connection: Live' })).toBeVisible()

  const sizes = [...(await fetchedBy(page))]

  const total = sizes.reduce((sum, [, size]) => sum + size, 0)
  expect(sizes.some(([name, size]) => name.endsWith('.js') && size > 0)).toBe(true)
  expect(sizes.filter(([name]) => /\/index-.*\.js$/.test(name))).toHaveLength(1)
  expect(total).toBeLessThanOrEqual(200_000)
})
