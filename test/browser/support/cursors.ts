import type { Page } from '@playwright/test'

/** How many other people's cursors are on screen. */
export const cursorsOn = (page: Page) => page.locator('[data-cursor] svg:visible').count()
