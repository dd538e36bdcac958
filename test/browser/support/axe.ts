import AxeBuilder from '@axe-core/playwright'
import { expect, type Page } from '@playwright/test'

export async function expectNoViolation(page: Page, where: string, within = 'html') {
  // One page has no frames to visit, and this mode spares opening another for each run.
  const { violations } = await new AxeBuilder({ page }).include(within).setLegacyMode().analyze()
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`))
  expect.soft(found, where).toEqual([])
}
