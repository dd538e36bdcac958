import type { Page } from '@playwright/test'

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true }

export const press = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true }).last().click()

/** By way of the palette, which leaves the facilitator's bar closed. */
export async function chooseInWorkshop(page: Page, item: string): Promise<void> {
  await press(page, 'Menu')
  await page.getByRole('menuitem', { name: 'Find a command' }).click()
  await page.getByRole('option', { name: item }).first().click()
}

export const barOf = (page: Page) => page.getByRole('group', { name: 'Facilitator’s bar' })

export async function chooseInBar(page: Page, menu: 'Activities' | 'Room', item: string): Promise<void> {
  await barOf(page).getByRole('button', { name: menu }).click()
  await page.getByRole('menu').getByText(item).click()
}

/** Answers the question that a button or a menu item has raised. */
export const agree = (page: Page, name: string) =>
  page.getByRole('dialog').getByRole('button', { name }).click()
