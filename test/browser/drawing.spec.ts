import type { Page } from '@playwright/test'
import { digestOf, drag, draw, expectSaved, openBoard, shapesOf } from './support/board'
import { fetchedBy } from './support/fetched'
import { expect, test } from './support/fixtures'

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })
const option = (page: Page, group: string, name: string) =>
  page.getByLabel(group, { exact: true }).getByRole('radio', { name, exact: true })
const typesOf = async (page: Page) => (await shapesOf(page)).map(({ type }) => type)

async function write(page: Page, key: string, x: number, y: number, text: string) {
  await page.keyboard.press(key)
  await page.mouse.click(x, y)
  await page.keyboard.type(text)
  await page.keyboard.press('Escape')
}

test.beforeEach(({ page }) => openBoard(page))

test('a first visit draws at once, and the board, style and view are there after a reload', async ({
  page,
}) => {
  await expect(page.getByText('Start drawing')).toBeVisible()
  await drag(page, [500, 300], [700, 380])
  await button(page, 'Red').click()
  await drag(page, [500, 400], [700, 480])
  await expect(page.getByText('Start drawing')).toBeHidden()
  expect(await typesOf(page)).toEqual(['pen', 'pen'])
  await page.getByLabel('Board title').fill('Plans <b>2027</b>')
  await page.keyboard.press('Enter')
  await button(page, 'Zoom out').click()
  await expect(button(page, 'Zoom: 71%')).toBeVisible()
  await expectSaved(page)
  const digest = await digestOf(page)

  await page.reload()

  await expect(page).toHaveTitle('Plans <b>2027</b> · Meshboard')
  await expect(button(page, 'Zoom: 71%')).toBeVisible()
  await button(page, 'Pen').click()
  await expect(button(page, 'Red')).toHaveAttribute('aria-pressed', 'true')
  expect(await digestOf(page)).toBe(digest)
})

test('a diagram is drawn from the toolbar, labelled, moved and undone', async ({ page }) => {
  await button(page, 'Rectangle').click()
  await drag(page, [400, 200], [560, 300])
  await page.keyboard.press('Enter')
  await page.keyboard.type('Idea')
  await button(page, 'More tools').click()
  await page.getByRole('menuitemcheckbox', { name: 'Triangle' }).click()
  await drag(page, [800, 200], [960, 300])
  await draw(page, 'a', [480, 250], [880, 260])
  const [, , arrow] = await shapesOf(page)

  await drag(page, [430, 250], [430, 450])

  expect(await shapesOf(page)).toMatchObject([
    { type: 'rectangle', x: 400, y: 400, text: 'Idea' },
    { type: 'triangle' },
    { type: 'arrow' },
  ])
  expect((await shapesOf(page))[2].height).toBeGreaterThan(100)
  await button(page, 'Undo').click()
  expect((await shapesOf(page))[2]).toEqual(arrow)
})

test('the style bar restyles the selection, and a drag of a slider undoes in one step', async ({ page }) => {
  await draw(page, 'r', [400, 200], [560, 300])
  await button(page, 'Fill').click()
  await expect(option(page, 'Pattern', 'Hatched')).toBeDisabled()
  await option(page, 'Fill', 'Green').click()
  await option(page, 'Pattern', 'Hatched').click()
  const opacity = page.getByRole('slider', { name: 'Opacity' })
  const { x, y, width, height } = (await opacity.boundingBox())!
  await drag(page, [x + width - 6, y + height / 2], [x + 2, y + height / 2])
  await expect(opacity).toHaveValue('10')

  await page.keyboard.press('ControlOrMeta+z')
  await expect(opacity).toHaveValue('100')
  await expect(option(page, 'Pattern', 'Hatched')).toBeChecked()
  await page.keyboard.press('ControlOrMeta+z')
  await expect(option(page, 'Pattern', 'Solid')).toBeChecked()

  await button(page, 'Colour').click()
  await page.getByLabel('Colour', { exact: true }).getByLabel('Other colour').fill('#123456')
  await expect(option(page, 'Colour', 'Black')).not.toBeChecked()
})

test('typing goes on after a click in the style bar', async ({ page }) => {
  await page.keyboard.press('n')
  await page.mouse.click(640, 300)
  await page.keyboard.type('Before')
  await button(page, 'Colour').click()
  await option(page, 'Colour', 'Pink').click()
  await page.keyboard.type(' and after')
  expect(await shapesOf(page)).toMatchObject([{ type: 'note', text: 'Before and after' }])
})

test('the context menu, the palette and the keys run the same commands', async ({ page }) => {
  await draw(page, 'r', [400, 200], [560, 300])
  await page.mouse.click(450, 200, { button: 'right' })
  await page.getByRole('menuitem', { name: 'Duplicate' }).click()
  await expect.poll(() => typesOf(page)).toHaveLength(2)

  await page.keyboard.press('ControlOrMeta+k')
  await page.getByRole('combobox').fill('dupl')
  await expect(page.getByRole('option', { selected: true })).toContainText('Duplicate')
  await page.keyboard.press('Enter')
  await expect.poll(() => typesOf(page)).toHaveLength(3)

  await page.keyboard.press('ControlOrMeta+d')
  expect(await typesOf(page)).toHaveLength(4)
  await page.keyboard.press('?')
  await expect(page.getByRole('dialog').locator('dl div', { hasText: 'Duplicate' })).toContainText('D')
})

test('search, “back to content” and the minimap find what is off screen', async ({ page }) => {
  await write(page, 'n', 640, 300, 'Café budget')
  await write(page, 't', 900, 500, 'cafe plans')
  const back = button(page, 'Back to content')
  const getLost = async () => {
    await page.mouse.move(640, 400)
    await page.mouse.wheel(0, 4000)
    await expect(back).toBeVisible()
  }

  await getLost()
  await back.click()
  await expect(back).toBeHidden()

  await getLost()
  await page.keyboard.press('ControlOrMeta+f')
  await page.getByRole('textbox', { name: 'Search the board' }).fill('CAFE')
  await expect(page.getByRole('search')).toContainText('1 of 2')
  await expect(back).toBeHidden()
  await page.keyboard.press('Enter')
  await expect(page.getByTestId('announcer')).toContainText('cafe plans')
  await page.keyboard.press('Escape')

  await getLost()
  await page.keyboard.press('m')
  await page.getByRole('img', { name: 'Minimap' }).click({ position: { x: 94, y: 10 } })
  await expect(back).toBeHidden()
})

test('a click that closes a menu leaves no mark, and menus open with the server gone', async ({
  page,
  server,
}) => {
  await drag(page, [500, 300], [700, 380])
  const bundles = async () =>
    [...(await fetchedBy(page)).keys()].filter((name) => /\/(room|workshop|controls)-.{8}\.js$/.test(name))
  await expect.poll(bundles).toHaveLength(3)
  await server.stop('SIGKILL')

  await button(page, 'Menu').click()
  await expect(page.getByRole('menu')).toBeVisible()
  await page.mouse.click(900, 500)

  await expect(page.getByRole('menu')).toBeHidden()
  expect(await typesOf(page)).toEqual(['pen'])
})

test('a link on a shape is web or mail only', async ({ page }) => {
  await draw(page, 'r', [400, 200], [560, 300])
  await button(page, 'More actions').click()
  await page.getByRole('menuitem', { name: 'Add link…' }).click()
  const address = page.getByLabel('Web or email address')
  await address.fill('javascript:alert(1)')
  await address.press('Enter')
  await expect(page.getByRole('alert')).toContainText('not a web or email address')
  await address.fill('board.test/plan')
  await address.press('Enter')
  await expect(page.getByRole('link')).toHaveAttribute('href', 'https://board.test/plan')
})

test('a viewer can look around, and is offered nothing that edits', async ({ page, newPerson }) => {
  await page.mouse.move(640, 400)
  await page.mouse.wheel(5000, 0)
  await draw(page, 'r', [400, 200], [560, 300])
  const viewer = await newPerson(await page.evaluate(() => window.meshboard.links().view))
  await expect.poll(() => typesOf(viewer)).toEqual(['rectangle'])

  await expect(button(viewer, 'Back to content')).toBeHidden()
  await expect(button(viewer, 'Hand')).toBeVisible()
  for (const name of ['Pen', 'Undo']) await expect(button(viewer, name)).toBeHidden()
  await expect(viewer.getByLabel('Board title')).toBeHidden()
  await viewer.keyboard.press('ControlOrMeta+a')
  await viewer.keyboard.press('Delete')
  await viewer.keyboard.press('Shift+F10')
  await expect(viewer.getByRole('menuitem', { name: 'Copy', exact: true })).toBeVisible()
  await expect(viewer.getByRole('menuitem', { name: /Delete|Cut|Paste/ })).toHaveCount(0)
  expect(await typesOf(viewer)).toEqual(['rectangle'])
})

test('settings that are damaged fall back to the defaults', async ({ page }) => {
  await expectSaved(page)
  await page.evaluate(() => {
    const shared = { stroke: 'url(x)', strokeWidth: 'wide' }
    localStorage.setItem('meshboard.styles', JSON.stringify({ shared, own: { note: { fontSize: -1 } } }))
    localStorage.setItem('meshboard.preferences', '{"grid":')
    localStorage.setItem('meshboard.theme', '"plaid"')
  })
  await page.reload()
  await expect(button(page, 'Black')).toHaveAttribute('aria-pressed', 'true')
  await drag(page, [500, 300], [700, 380])
  await write(page, 'n', 900, 300, 'Fine')
  expect(await typesOf(page)).toEqual(['pen', 'note'])
})

test('a link that is cut short says so, to people and to scripts', async ({ page, context }) => {
  const other = await context.newPage()
  await other.goto(page.url().slice(0, -9))
  await expect(other.getByRole('alert')).toContainText('cut short')
  await expect(other.evaluate(() => window.meshboard.ready)).rejects.toThrow('cut short')
  await button(other, 'Start a new board').click()
  await expect(other.getByText('Start drawing')).toBeVisible()
})
