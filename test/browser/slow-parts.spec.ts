import { drag, openBoard, shapeCountOf, shapesOf } from './support/board'
import { expect, test } from './support/fixtures'

test.use({ serviceWorkers: 'block' })

/** Opens a new board, and keeps back all further code while `act` runs. */
async function whileLoading(page, act) {
  await openBoard(page)
  let release
  const released = new Promise((resolve) => (release = resolve))
  await page.route('**/*.js', (route) => released.then(() => route.continue()))
  await act()
  release()
}

const expectTool = (page, name) =>
  expect(page.getByRole('toolbar').getByRole('button', { name, exact: true })).toHaveAttribute(
    'aria-pressed',
    'true',
  )

test('letters typed while the search loads are searched for, and choose no tool', async ({ page }) => {
  await whileLoading(page, async () => {
    await page.keyboard.press('Control+f')
    await page.keyboard.type('red notx')
    await page.keyboard.press('Backspace')
  })
  await page.keyboard.type('e')
  await expect(page.getByRole('textbox', { name: 'Search the board' })).toHaveValue('red note')
  await expectTool(page, 'Pen')
})

test('keys follow from one part that is loading to the next', async ({ page }) => {
  await whileLoading(page, async () => {
    await page.keyboard.press('Control+k')
    await page.keyboard.type('search the board\nroadmap')
  })
  await expect(page.getByRole('textbox', { name: 'Search the board' })).toHaveValue('roadmap')
})

test('the key of a command that has not loaded yet works, with all that is typed after it', async ({
  page,
}) => {
  await whileLoading(page, async () => {
    await page.keyboard.press('Shift+N')
    await page.keyboard.type('More tea\n')
  })
  await expect.poll(() => shapesOf(page)).toMatchObject([{ type: 'note', text: 'More tea' }])
})

test('a double click opens a menu that is loading, and the arrow keys move in it', async ({ page }) => {
  await whileLoading(page, async () => {
    await page.getByRole('button', { name: 'Menu', exact: true }).dblclick()
    await page.keyboard.press('End')
  })
  await expect(page.getByRole('menu').getByRole('menuitem').last()).toBeFocused()
})

test('while a part does not come, Escape or drawing gives the keys back to the board', async ({ page }) => {
  await whileLoading(page, async () => {
    await page.keyboard.press('Control+f')
    await page.keyboard.press('Escape')
    await page.keyboard.press('r')
    await expectTool(page, 'Rectangle')
    await page.getByRole('button', { name: 'Menu', exact: true }).click()
    await drag(page, [500, 300], [600, 400])
    await page.keyboard.press('e')
    await expectTool(page, 'Eraser')
  })
  expect(await shapeCountOf(page)).toBe(1)
})

test('keys for a selection work while its commands and its bar are still loading', async ({ page }) => {
  await whileLoading(page, async () => {
    await page.keyboard.press('r')
    await drag(page, [500, 300], [600, 400])
    await page.keyboard.press('Shift+ArrowDown')
    await page.keyboard.press('s')
    await page.keyboard.press('Enter')
  })
  await expect(page.getByRole('radio', { name: 'Black' })).toBeFocused()
  expect(await shapesOf(page)).toMatchObject([{ y: 310 }])
})
