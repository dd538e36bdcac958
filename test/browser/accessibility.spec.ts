import { expectNoViolation } from './support/axe'
import { draw, openBoard, shapesOf } from './support/board'
import { expect, test } from './support/fixtures'

test.use({ contextOptions: { reducedMotion: 'reduce' } })

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing in the ${colorScheme} theme, with each panel open`, async ({ page }) => {
    await page.emulateMedia({ colorScheme })
    await openBoard(page)
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme)
    await expectNoViolation(page, 'empty board')

    const visit = async (
      where: string,
      open: Promise<unknown>,
      role: 'dialog' | 'menu' | 'complementary',
    ) => {
      await open
      await expect(page.getByRole(role).first()).toBeVisible()
      await expectNoViolation(page, where)
      await page.keyboard.press('Escape')
      await expect(page.getByRole(role)).toHaveCount(0)
    }
    const click = (name: string) => page.getByRole('button', { name, exact: true }).click()

    await draw(page, 'a', [700, 200], [900, 300])
    await click('Head at the end')
    await expect(page.getByRole('button', { name: 'Zero or many' })).toBeVisible()
    await expectNoViolation(page, 'arrow heads')
    await draw(page, 'r', [400, 200], [560, 300])
    await visit('link editor', page.keyboard.press('Shift+L'), 'dialog')
    await page.keyboard.press('Shift+L')
    await page.getByLabel('Web or email address').fill('board.test')
    await page.keyboard.press('Enter')
    await expect(page.getByRole('link')).toBeVisible()
    await click('Minimap')
    await click('Search the board')
    await expect(page.getByRole('search')).toBeVisible()
    await visit('context menu, over search, minimap and link', click('More actions'), 'menu')
    await visit('main menu', click('Menu'), 'menu')
    await visit('palette', page.keyboard.press('/'), 'dialog')
    await visit('shortcuts', page.keyboard.press('?'), 'dialog')
    for (const command of ['Export', 'History']) {
      await page.keyboard.press('/')
      await page.getByRole('combobox').fill(command)
      await page.keyboard.press('Enter')
      const role = command === 'History' ? 'complementary' : 'dialog'
      await visit(command, expect(page.getByRole(role, { name: command })).toBeVisible(), role)
    }

    await page.setViewportSize({ width: 390, height: 844 })
    await click('Fill')
    await expectNoViolation(page, 'phone')
  })
}

test('shapes are made, read out, moved and restyled with the keyboard alone', async ({ page }) => {
  await openBoard(page)
  const said = page.getByTestId('announcer')
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  await press('n', 'Enter')
  await page.keyboard.type('First')
  await press('Escape', 'ControlOrMeta+ArrowRight')
  await page.keyboard.type('Second')
  await press('Escape', 'Shift+Tab')
  await expect(said).toContainText('First')
  const [before] = await shapesOf(page)
  await press('Shift+ArrowDown')
  expect((await shapesOf(page))[0]).toEqual({ ...before, y: before.y + 10 })

  await press('s')
  await expect(page.getByRole('button', { name: 'Colour', exact: true })).toBeFocused()
  await press('Enter')
  await expect(page.getByRole('radio', { name: 'Yellow' })).toBeFocused()
  await press('ArrowRight')
  await expect(page.getByRole('radio', { name: 'Green' })).toBeChecked()
  await press('Escape')
  await expect(page.getByRole('button', { name: 'Colour', exact: true })).toBeFocused()
  await press('s')
  await expect(page.getByRole('application')).toBeFocused()

  await press('Escape', 'Tab')
  await expect(page.getByRole('button', { name: 'Menu' })).toBeFocused()
  await press('Enter')
  await expect(page.getByRole('menu')).toBeVisible()
  await press('Escape')
  await expect(page.getByRole('button', { name: 'Menu' })).toBeFocused()

  await page.getByRole('button', { name: 'Select', exact: true }).focus()
  await press('ArrowRight', 'Enter')
  await expect(page.getByRole('button', { name: 'Hand', pressed: true })).toBeFocused()
})

test('with reduced motion the view jumps, and nothing fades in', async ({ page }) => {
  await openBoard(page)
  const zoom = page.getByRole('button', { name: /^Zoom: / })
  const labelBeforeNextFrame = await zoom.evaluate(async (button) => {
    document.querySelector<HTMLElement>('[aria-label="Zoom out"]')!.click()
    await Promise.resolve()
    return button.ariaLabel
  })
  expect(labelBeforeNextFrame).toBe('Zoom: 71%')
  await zoom.click()
  await expect(page.getByRole('menu')).toHaveCSS('animation-name', 'none')
})
