import type { Page } from '@playwright/test'

export async function openPeople(page: Page) {
  await page.getByRole('button', { name: /^People: / }).click()
  return page.getByRole('dialog', { name: 'People', exact: true })
}

export async function setName(page: Page, name: string): Promise<void> {
  const people = await openPeople(page)
  await people.getByRole('textbox', { name: 'Your name' }).fill(name)
  await people.getByRole('button', { name: 'Close' }).click()
}
