import type { Page } from '@playwright/test'
import { openBoard, shapesOf } from './support/board'
import { importFile, transfer, twoTone } from './support/files'
import { expect, test } from './support/fixtures'

const contents = async (page: Page) =>
  (await shapesOf(page)).map(({ type, text = '' }) => `${type} ${text}`.trim())
const picture = async (page: Page) => ({ 'image.png': await twoTone(page, 20, 10, 'image/png') })

async function typeNote(page: Page, words: string, x = 400) {
  await page.keyboard.press('N')
  await page.mouse.click(x, 350)
  await expect(page.getByRole('textbox', { name: 'Text' })).toBeFocused()
  await page.keyboard.type(words)
}

async function choose(page: Page, item: string) {
  await page.mouse.click(400, 350, { button: 'right' })
  await page.getByRole('menuitem', { name: new RegExp(`^${item}(?! [a-z])`) }).click()
  await expect(page.getByRole('menu')).toBeHidden()
}

test.beforeEach(({ page }) => openBoard(page))

test('words from Office come in as words, although a picture of them comes along', async ({ page }) => {
  const files = await picture(page)
  await transfer(page, 'paste', { text: 'We ship.', html: '<p>We ship.</p>', files })
  await expect.poll(() => contents(page)).toEqual(['text We ship.'])
  await transfer(page, 'paste', { text: 'a\r\nb\r\n', html: '<table><tr><td>a<tr><td>b</table>', files })
  await page.getByRole('button', { name: 'Make sticky notes' }).click()
  await expect.poll(() => contents(page)).toEqual(['text We ship.', 'note a', 'note b'])
  await transfer(page, 'paste', { text: '•\tc\r\n•\td\r\n' })
  await expect.poll(async () => (await contents(page)).slice(3)).toEqual(['note c', 'note d'])
})

test('a CSV file from a German Excel becomes a table or notes, and the choice is kept', async ({ page }) => {
  await transfer(page, 'drop', { files: { 'Ideen.csv': Buffer.from('Größe;1,5 \x80\r\n', 'latin1') } })
  await expect.poll(() => shapesOf(page)).toMatchObject([{ rows: [['Größe', '1,5 €']] }])
  await page.getByRole('button', { name: 'Make sticky notes' }).click()
  await expect.poll(() => contents(page)).toEqual(['note Größe', 'note 1,5 €'])
  await openBoard(page)
  await transfer(page, 'paste', { text: 'a\tb' })
  await expect.poll(() => contents(page)).toEqual(['note a', 'note b'])
})

test('a picture pasted while typing lands on the board, and the words stay', async ({ page }) => {
  await typeNote(page, 'See')
  await transfer(page, 'paste', { files: await picture(page) })
  await expect.poll(() => contents(page)).toEqual(['note See', 'image'])
})

test('a picture pasted into a field is answered', async ({ page }) => {
  await page.keyboard.press('ControlOrMeta+F')
  await expect(page.locator('input:focus')).toBeVisible()
  await transfer(page, 'paste', { files: await picture(page) })
  await expect(page.getByText('Only text fits here.').first()).toBeVisible()
})

test('a shape pasted while typing gives its words, or lands on the board if it has none', async ({
  page,
}) => {
  await importFile(
    page,
    JSON.stringify({ type: 'excalidraw', elements: [{ type: 'ellipse', width: 9, height: 9 }] }),
  )
  await page.keyboard.press('ControlOrMeta+A')
  await page.keyboard.press('ControlOrMeta+X')
  await typeNote(page, 'Tea')
  await page.keyboard.press('ControlOrMeta+V')
  await expect.poll(() => contents(page)).toEqual(['note Tea', 'ellipse'])

  await page.mouse.click(340, 420)
  await page.keyboard.press('ControlOrMeta+C')
  await typeNote(page, 'More ', 800)
  await page.keyboard.press('ControlOrMeta+V')
  await expect.poll(() => contents(page)).toEqual(['note Tea', 'ellipse', 'note More Tea'])
})

test('Cut in the menu reaches the clipboard of a browser that copies only while text is selected', async ({
  page,
}) => {
  await page.evaluate(() => {
    const run = document.execCommand.bind(document)
    document.execCommand = (name) => getSelection()?.type === 'Range' && run(name)
  })
  await typeNote(page, 'Keep me')
  await page.keyboard.press('Escape')
  await choose(page, 'Cut')
  expect(await contents(page)).toEqual([])
  await page.keyboard.press('ControlOrMeta+V')
  await expect.poll(() => contents(page)).toEqual(['note Keep me'])
})

test('Cut removes nothing if the browser refuses to copy', async ({ page }) => {
  await page.evaluate(() => void (document.execCommand = () => false))
  await typeNote(page, 'Keep me')
  await page.keyboard.press('Escape')
  await choose(page, 'Cut')
  await expect(page.getByText('does not let a menu copy').first()).toBeVisible()
  expect(await contents(page)).toEqual(['note Keep me'])
})

test('Paste in the menu takes a picture where the browser allows it', async ({ page, context, server }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write'], { origin: server.localUrl })
  await openBoard(page, server.localUrl)
  await page.evaluate(
    (bytes) =>
      navigator.clipboard.write([
        new ClipboardItem({ 'image/png': new Blob([new Uint8Array(bytes)], { type: 'image/png' }) }),
      ]),
    [...(await twoTone(page, 20, 10, 'image/png'))],
  )
  await choose(page, 'Paste')
  await expect.poll(() => contents(page)).toEqual(['image'])
})
