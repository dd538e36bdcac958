import { expectNoViolation } from './support/axe'
import { drag, openBoard } from './support/board'
import { expect, test } from './support/fixtures'

test.use({ contextOptions: { reducedMotion: 'reduce' } })

test('the list of frames reorders, renames, skips and adds pages, and the slides follow it', async ({
  page,
}) => {
  await openBoard(page)
  await page.evaluate(() =>
    window.meshboard.add(
      ['One', 'Two', 'Three'].map((text, index) => ({ type: 'frame', x: index * 800, y: 0, text })),
    ),
  )
  await page.getByRole('button', { name: 'Frames', exact: true }).click()
  const rows = page.getByRole('complementary', { name: 'Frames' }).getByRole('listitem')
  await expect(rows.locator('img')).toHaveCount(3)
  await expectNoViolation(page, 'frames')

  const [first, last] = [(await rows.first().boundingBox())!, (await rows.last().boundingBox())!]
  await drag(page, [last.x + 10, last.y + 30], [first.x + 10, first.y + 30])
  await page.getByRole('button', { name: 'Actions for One' }).click()
  await page.getByRole('menuitemcheckbox', { name: 'Skip when presenting' }).click()
  await page.getByRole('button', { name: 'Actions for Two' }).click()
  await page.getByRole('menuitem', { name: 'Rename' }).click()
  await expect(page.getByRole('textbox', { name: 'Name', exact: true })).toBeFocused()
  await page.keyboard.type('Summary\n')
  await page.getByRole('button', { name: 'Add a page' }).click()
  await expect(rows).toHaveText([
    /Three\s*Slide 1/,
    /One\s*Skipped/,
    /Summary\s*Slide 2/,
    /Frame 4\s*Slide 3/,
  ])

  await rows.getByRole('button', { name: /^Summary/ }).click()
  await expect(rows.nth(2)).toHaveAttribute('aria-current', 'true')
  await page.keyboard.press('Escape')
  await page.keyboard.press('Alt+p')
  await expect(page.getByText(/^1 (\/|of) 3$/)).toBeVisible()
})
