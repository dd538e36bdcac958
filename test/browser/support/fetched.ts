import type { Page } from '@playwright/test'

/** The bytes of each file that a page has fetched, as they were sent. The page itself is named by its address. */
export async function fetchedBy(page: Page): Promise<Map<string, number>> {
  return new Map(
    await page.evaluate(() =>
      performance
        .getEntries()
        .filter((entry) => entry instanceof PerformanceResourceTiming)
        .map(({ name, encodedBodySize }) => [name, encodedBodySize] as const),
    ),
  )
}

/** The bytes of all that a page has fetched but its fonts. */
export async function codeFetchedBy(page: Page): Promise<number> {
  const files = [...(await fetchedBy(page))]
  return files.reduce((sum, [name, size]) => sum + (name.endsWith('.woff2') ? 0 : size), 0)
}
