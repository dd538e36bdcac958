import { readFile } from 'node:fs/promises'
import { PNG } from 'pngjs'
import { linksOf, openBoard, shapeCountOf } from './support/board'
import { importFile, pixelsOf } from './support/files'
import { expect, test } from './support/fixtures'

test.use({ colorScheme: 'dark' })

/** The middles of a note, the bare board, a white page and a black photo, which lie in a row. */
const COLUMNS = [100, 300, 500, 700]
const INK = ['dark', 'pale', 'dark', 'pale']

function plainPicture(level) {
  const picture = new PNG({ width: 200, height: 200 })
  picture.data = picture.data.map((_, at) => (at % 4 === 3 ? 255 : level))
  return PNG.sync.write(picture)
}

async function tonesOf(page, picture, spots) {
  const { colors } = await pixelsOf(page, picture, ...spots)
  return colors.map(
    (color) => ({ '29,33,41': 'dark', '236,238,242': 'pale' })[color.replace(',255', '')] ?? color,
  )
}

/** Fitting the row leaves its middle in the middle of the screen, at full size. */
const onScreen = (x, y = 100) => [x + 240, y + 260]
const tonesOnScreen = async (page) =>
  tonesOf(
    page,
    await page.screenshot(),
    COLUMNS.map((x) => [onScreen(x)[0] / 1280, 0.5]),
  )

async function exportedDark(page, format) {
  await page.keyboard.press('Control+Shift+E')
  await page.getByRole('combobox', { name: 'Format' }).selectOption({ label: format })
  await page.getByRole('checkbox', { name: 'Dark colours' }).check()
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download' }).click(),
  ])
  await expect(page.getByRole('dialog')).toHaveCount(0)
  return readFile(await download.path())
}

test('in the dark theme marks can be read on notes and pictures: live, for a colleague, and in exports', async ({
  page,
  newPerson,
}) => {
  await openBoard(page)
  for (const level of [255, 0]) await importFile(page, plainPicture(level))
  await page.evaluate(() => {
    const { shapes, update, add } = window.meshboard
    shapes().forEach(({ id }, at) => update(id, { x: 400 + at * 200, y: 0, width: 200, height: 200 }))
    add([{ type: 'note', x: 0, y: 0 }])
  })
  const colleague = await newPerson((await linksOf(page)).edit, { colorScheme: 'dark' })
  await expect.poll(() => shapeCountOf(colleague)).toBe(3)
  for (const person of [page, colleague]) await person.evaluate(() => window.meshboard.zoomToFit())

  await page.keyboard.press('p')
  await page.getByRole('button', { name: 'Very thick' }).click()
  await page.mouse.move(...onScreen(40))
  await page.mouse.down()
  await page.mouse.move(...onScreen(760), { steps: 12 })
  // A pen that rests would turn the stroke into a line.
  await page.mouse.move(...onScreen(700, 180), { steps: 3 })
  await page.mouse.move(...onScreen(650, 130), { steps: 3 })
  for (const person of [page, colleague]) await expect.poll(() => tonesOnScreen(person)).toEqual(INK)
  await page.mouse.up()
  await expect(page.locator('.ink')).toHaveCount(0)
  expect(await tonesOnScreen(page)).toEqual(INK)

  await page.keyboard.press('t')
  await page.mouse.click(...onScreen(420, 40))
  await page.keyboard.type('Well done')
  await expect(page.getByRole('textbox', { name: 'Text', exact: true })).toHaveCSS('color', 'rgb(29, 33, 41)')
  await page.keyboard.press('Escape')
  await page.keyboard.press('Escape')

  const shares = COLUMNS.map((x) => [(x + 31) / 855, 0.5])
  for (const format of ['PNG', 'SVG'])
    expect(await tonesOf(page, await exportedDark(page, format), shares), format).toEqual(INK)
})
