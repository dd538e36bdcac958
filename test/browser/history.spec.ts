import { expectNoViolation } from './support/axe'
import { draw, expectOneBoard, openBoard, shapeCountOf } from './support/board'
import { expect, test } from './support/fixtures'
import { choose, drawBoxes, giveName } from './support/menu'
import { setName } from './support/people'

test.use({ contextOptions: { reducedMotion: 'reduce' } })

test('after someone wipes the board and leaves, an editor has it back in three clicks', async ({
  page,
  newPerson,
}) => {
  await openBoard(page)
  await drawBoxes(page, 4)
  const [vandal, editor] = [await newPerson(page.url()), await newPerson(page.url())]
  await expectOneBoard([page, vandal, editor], 4)
  await vandal.keyboard.press('Control+a')
  await vandal.keyboard.press('Delete')
  await expectOneBoard([page, vandal, editor], 0)
  await vandal.close()

  await choose(editor, 'History')
  await expect(editor.getByRole('img', { name: 'Preview' }).locator('canvas').first()).toBeVisible()
  await expectNoViolation(editor, 'a version', 'aside')
  await editor.getByRole('button', { name: 'Restore this version' }).click()

  await expectOneBoard([page, editor], 4)
  await editor.keyboard.press('Control+z')
  await expectOneBoard([page, editor], 0)
})

test('a named version outlasts a reload, and opens as a board of its own', async ({ page }) => {
  await openBoard(page)
  await drawBoxes(page, 1)
  await choose(page, 'History')
  await page.getByRole('button', { name: 'Save a version' }).click()
  await giveName(page, 'First draft')
  await expect(page.getByRole('button', { name: /First draft/ })).toBeVisible()
  await page.getByRole('button', { name: 'Close' }).click()
  await drawBoxes(page, 2)
  await page.reload()

  await choose(page, 'History')
  await page.getByRole('button', { name: /First draft/ }).click()
  await page.getByRole('button', { name: 'Open as a copy' }).click()

  await expect(page).toHaveTitle(/\(copy\)/)
  await expect.poll(() => shapeCountOf(page).catch(() => 0)).toBe(1)
})

test('a colleague’s deletion is listed, and is brought back or deleted for good while work goes on', async ({
  page,
  newPerson,
}) => {
  await openBoard(page)
  await drawBoxes(page, 3)
  const ben = await newPerson(page.url())
  await setName(ben, 'Ben')
  await expectOneBoard([page, ben], 3)
  await choose(page, 'Recently deleted')
  await expect(page.getByText('Everyone on this board can see')).toBeVisible()
  await ben.keyboard.press('Control+a')
  await ben.keyboard.press('Delete')
  const deleted = page
    .getByRole('group', { name: /^Deleted by Ben/ })
    .getByRole('checkbox', { name: 'Rectangle' })

  await deleted.first().check()
  await draw(page, 'r', [400, 450], [450, 500])
  await page.getByRole('button', { name: 'Bring back' }).click()
  await expectOneBoard([page, ben], 2)
  await expect(deleted).toHaveCount(2)

  await page.getByRole('checkbox', { name: /^Deleted by Ben/ }).check()
  await expectNoViolation(page, 'recently deleted', 'aside')
  await page.getByRole('button', { name: 'Delete for good' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Delete for good' }).click()
  await choose(ben, 'Recently deleted')
  await expect(ben.getByText('Nothing has been deleted')).toBeVisible()
})

test('a roll-back says what it removes, and a colleague is told and gets their work back', async ({
  page,
  newPerson,
}) => {
  await openBoard(page)
  await drawBoxes(page, 1)
  const ben = await newPerson(page.url())
  await choose(page, 'History')
  await page.getByRole('button', { name: 'Save a version' }).click()
  await giveName(page, 'Draft')
  await page.getByRole('button', { name: /Draft/ }).click()
  await draw(ben, 'r', [400, 450], [450, 500])
  await expectOneBoard([page, ben], 2)

  await page.getByRole('button', { name: 'Restore this version' }).click()
  await expect(page.getByRole('dialog')).toContainText('This removes 1 shape added since (Rectangle).')
  await page.getByRole('button', { name: 'Restore', exact: true }).click()
  await expectOneBoard([page, ben], 1)

  await ben
    .getByRole('status')
    .filter({ hasText: 'restored an earlier version' })
    .getByRole('button', { name: 'History' })
    .click()
  await ben.getByRole('button', { name: /Before a restore/ }).click()
  await ben.getByRole('button', { name: 'Bring back (1)' }).click()
  await expectOneBoard([page, ben], 2)
})
