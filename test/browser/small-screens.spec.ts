import type { Page } from '@playwright/test'
import { shapesOf } from './support/board'
import { expect, test } from './support/fixtures'

const SCREENS = {
  'small phone': [320, 568],
  phone: [390, 844],
  'phone on its side': [844, 390],
  tablet: [768, 1024],
  'tablet on its side': [1080, 810],
}

const touch = ([width, height]: number[]) => ({ viewport: { width, height }, hasTouch: true, isMobile: true })

/** The controls that are off screen, or under something else. */
const hiddenControls = (page: Page) =>
  page.locator('.chrome :is(button, input):visible').evaluateAll((controls) =>
    controls.flatMap((control) => {
      const { x, y, width, height } = control.getBoundingClientRect()
      const isOnScreen = x >= 0 && y >= 0 && x + width <= innerWidth && y + height <= innerHeight
      const isOnTop = control.contains(document.elementFromPoint(x + width / 2, y + height / 2))
      return isOnScreen && isOnTop ? [] : control.ariaLabel
    }),
  )

test('every control is within reach on phones and tablets', async ({ newPerson }) => {
  const page = await newPerson(undefined, touch(SCREENS.phone))
  await page.getByLabel('Board title').fill('A title that is far too long for the width of any phone')
  await page.getByRole('button', { name: 'Sticky note' }).tap()
  await page.touchscreen.tap(160, 200)
  await page.keyboard.type('Hello')
  await page.keyboard.press('Escape')
  await expect(page.getByRole('button', { name: 'Delete' })).toBeVisible()
  for (const [name, [width, height]] of Object.entries(SCREENS)) {
    await page.setViewportSize({ width, height })
    await expect.poll(() => hiddenControls(page), { message: name }).toEqual([])
  }
})

test('a phone draws, restyles, arranges and deletes by touch alone', async ({ newPerson }) => {
  const page = await newPerson(undefined, touch(SCREENS.phone))
  await page.getByRole('button', { name: 'More tools' }).tap()
  await page.getByRole('menuitemcheckbox', { name: 'Ellipse' }).tap()
  await expect(page.getByRole('button', { name: 'Ellipse', pressed: true })).toBeVisible()
  await page.touchscreen.tap(200, 200)
  await page.getByRole('button', { name: 'Fill' }).tap()
  const blue = page.getByRole('group', { name: 'Fill' }).getByRole('radio', { name: 'Blue' })
  await blue.tap()
  await expect(blue).toBeChecked()

  await page.getByRole('button', { name: 'Duplicate' }).tap()
  const [first, second] = await shapesOf(page)
  await page.getByRole('button', { name: 'More actions' }).tap()
  await page.getByRole('menuitem', { name: 'Order' }).tap()
  await page.getByRole('menuitem', { name: 'Send to back' }).tap()
  await expect.poll(() => shapesOf(page)).toEqual([second, first])
  await page.getByRole('button', { name: 'Delete' }).tap()
  expect(await shapesOf(page)).toEqual([first])
})
