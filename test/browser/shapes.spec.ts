import { expect, test } from './support/fixtures'
import { drag, openBoard, shapesOf } from './support/board'

test('shapes and icons come from the panel, are connected by keyboard, and go through the library and its file', async ({
  page,
}) => {
  await openBoard(page)
  const panel = page.getByRole('complementary', { name: 'Shapes and library' })
  const types = async () => (await shapesOf(page)).map(({ type }) => type).sort()
  await page.getByRole('button', { name: 'Shapes and library' }).click()
  const tile = await panel.getByRole('button', { name: 'Cylinder', exact: true }).boundingBox()
  await drag(page, [tile.x + 20, tile.y + 20], [200, 300])
  await panel.getByRole('searchbox').fill('aws lambda')
  await panel.getByRole('button', { name: 'aws lambda', exact: true }).click()
  await expect.poll(types).toEqual(['cylinder', 'icon'])

  await page.keyboard.press('Shift+A')
  await expect(page.getByRole('option', { name: 'Cylinder' })).toBeVisible()
  await page.keyboard.press('Enter')
  await expect.poll(types).toEqual(['arrow', 'cylinder', 'icon'])

  await expect(page.getByRole('dialog')).toBeHidden()
  await page.keyboard.press('ControlOrMeta+A')
  await panel.getByRole('radio', { name: 'Library' }).check()
  await panel.getByRole('searchbox').fill('')
  await panel.getByRole('button', { name: 'Save the selection here' }).click()
  const items = panel.getByRole('button', { name: 'Cylinder', exact: true })
  await items.click()
  await expect.poll(types).toEqual(['arrow', 'arrow', 'cylinder', 'cylinder', 'icon', 'icon'])

  const downloading = page.waitForEvent('download')
  await panel.getByRole('button', { name: 'Export as an Excalidraw library' }).click()
  const file = await (await downloading).path()
  const choosing = page.waitForEvent('filechooser')
  await panel.getByRole('button', { name: 'Import an Excalidraw library…' }).click()
  await (await choosing).setFiles(file)
  await expect(items).toHaveCount(2)

  const served = (path: string) => page.evaluate(async (path) => (await fetch(path)).text(), path)
  expect(await served('licenses.txt')).toContain('Fluent Emoji')
  expect(await served('sw.js')).not.toMatch(/icons-\w+\//)
})
