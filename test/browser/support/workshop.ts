import type { Page } from '@playwright/test'

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true }

export const press = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true }).last().click()

export async function chooseInWorkshop(page: Page, item: string): Promise<void> {
  await press(page, 'Workshop')
  await page.getByRole('menu').getByText(item).click()
}

/** Answers the question that a button or a menu item has raised. */
export const agree = (page: Page, name: string) =>
  page.getByRole('dialog').getByRole('button', { name }).click()
