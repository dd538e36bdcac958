import type { Page } from '@playwright/test'
import { draw, expectSaved } from './board'

export async function choose(page: Page, name: string): Promise<void> {
  await page.getByRole('button', { name: 'Menu', exact: true }).click()
  await page.getByRole('menuitem', { name }).click()
}

/** Leaves the open board for Home. */
export async function goHome(page: Page): Promise<void> {
  await choose(page, 'Home')
  await page.getByRole('heading', { name: 'Recent' }).waitFor()
}

export async function drawBoxes(page: Page, count: number): Promise<void> {
  for (let place = 0; place < count; place++)
    await draw(page, 'r', [400 + place * 70, 300], [450 + place * 70, 350])
  await expectSaved(page)
}

export async function giveName(page: Page, name: string): Promise<void> {
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill(name)
  await page.keyboard.press('Enter')
}
