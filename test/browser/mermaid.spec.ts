import { expectNoViolation } from './support/axe'
import { openBoard, shapeCountOf, shapesOf } from './support/board'
import { transfer } from './support/files'
import { expect, test } from './support/fixtures'
import { choose } from './support/menu'

test.beforeEach(({ page }) => openBoard(page))

test('pasted Mermaid becomes a diagram, which can be laid out the other way', async ({ page }) => {
  await transfer(page, 'paste', { text: 'graph TD; Order -->|pay| Ship' })
  await expect(page.getByText('Added as a diagram.')).toBeVisible()
  const [order, ship, arrow] = await shapesOf(page)
  expect(arrow).toMatchObject({ text: 'pay', start: order.id, end: ship.id })

  await page.getByRole('button', { name: 'Arrange' }).click()
  await page.getByRole('button', { name: 'Lay out across' }).click()
  await expect.poll(async () => new Set((await shapesOf(page)).slice(0, 2).map(({ y }) => y)).size).toBe(1)
})

test('typed Mermaid has a preview, and an error names its line', async ({ page }) => {
  await choose(page, 'Edit')
  await page.getByRole('menuitem', { name: 'Add a Mermaid diagram…' }).click()
  const field = page.getByRole('textbox', { name: 'Mermaid diagram' })
  await field.fill('pie\n"Dogs": 3\n"Cats": many')
  await expect(page.getByText('Mermaid cannot read line 3')).toBeVisible()
  await expect(page.getByRole('button', { name: 'Add to the board' })).toBeDisabled()

  await field.fill('pie\n"Dogs": 3\n"Cats": 5')
  await expect(page.getByText('Mermaid cannot read')).toBeHidden()
  await expect(page.getByRole('img', { name: 'Preview' })).toBeVisible()
  await expectNoViolation(page, 'the Mermaid dialog')
  await page.getByRole('button', { name: 'Add to the board' }).click()
  await expect.poll(() => shapeCountOf(page)).toBe(1)
})
