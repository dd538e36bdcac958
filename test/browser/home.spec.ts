import { readFile } from 'node:fs/promises'
import AxeBuilder from '@axe-core/playwright'
import type { Page } from '@playwright/test'
import {
  expectOneBoard,
  expectSaved,
  linksOf,
  openBoard,
  shapeCountOf,
  shapesOf,
  statusOf,
} from './support/board'
import { transfer, twoTone } from './support/files'
import { expect, test } from './support/fixtures'
import { drawBoxes, giveName, goHome } from './support/menu'

async function act(page: Page, title: string, name: string): Promise<void> {
  await page.getByRole('button', { name: `Actions for ${title}`, exact: true }).click()
  await page.getByRole('menuitem', { name }).click()
}

async function expectAccessible(page: Page): Promise<void> {
  await page.evaluate(() => Promise.allSettled(document.getAnimations().map(({ finished }) => finished)))
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([])
}

const cards = (page: Page) => page.getByRole('main').getByRole('link')
const place = (page: Page, name: string) =>
  page.getByRole('navigation').getByRole('button', { name, exact: true })

test('the address bar holds the edit link, the browser remembers the owner, and a view link only views', async ({
  page,
  context,
}) => {
  await openBoard(page)
  const { owner, edit, view } = await linksOf(page)
  await expectSaved(page)
  for (const [link, role, shown] of [
    [edit, 'owner', edit],
    [owner, 'owner', edit],
    [view, 'viewer', view],
  ]) {
    const tab = await openBoard(await context.newPage(), link)
    expect([(await statusOf(tab)).role, new URL(tab.url()).hash]).toEqual([role, new URL(shown!).hash])
  }
})

test('boards can be renamed, duplicated, found, binned, put back and deleted', async ({ page }) => {
  await openBoard(page)
  await drawBoxes(page, 2)
  await goHome(page)
  await expect(page.getByText('This device only')).toBeVisible()
  await expect(page.getByRole('listitem').locator('img[src]')).toBeVisible()

  await act(page, 'Untitled board', 'Rename')
  await giveName(page, 'Café <b>plan</b>')
  await act(page, 'Café <b>plan</b>', 'Duplicate')
  await act(page, 'Café <b>plan</b> (copy)', 'Rename')
  await giveName(page, 'Retro')
  await expect(cards(page)).toHaveText(['Retro', 'Café <b>plan</b>'])
  await expectAccessible(page)
  await page.getByRole('searchbox').fill('CAFE')
  await expect(cards(page)).toHaveText(['Café <b>plan</b>'])
  await page.getByRole('searchbox').fill('')

  await act(page, 'Retro', 'Move to bin')
  await act(page, 'Café <b>plan</b>', 'Move to bin')
  await place(page, 'Bin 2').click()
  await act(page, 'Retro', 'Put back')
  await expect(cards(page)).toHaveCount(1)
  await page.getByRole('button', { name: 'Empty bin' }).click()
  await page.getByRole('button', { name: 'Delete forever' }).click()
  await expect(page.getByText('The bin is empty')).toBeVisible()
  await place(page, 'Recent').click()
  await cards(page).click()

  await expect(page).toHaveTitle(/Retro/)
  await expect.poll(() => shapeCountOf(page).catch(() => 0)).toBe(2)
  await goHome(page)
  await expect(cards(page)).toHaveText(['Retro'])
})

test('a backup brings boards and their ownership to an empty browser at another address', async ({
  page,
  server,
  newPerson,
}) => {
  await openBoard(page)
  await drawBoxes(page, 3)
  const { hash } = new URL(page.url())
  await goHome(page)
  const download = page.waitForEvent('download')
  await page.getByRole('button', { name: 'Back up everything' }).click()
  const backup = await (await download).path()
  await expect(page.getByText('holds their keys')).toBeVisible()
  await page.close()

  const moved = await newPerson(server.localUrl)
  await goHome(moved)
  for (const file of [
    { name: 'cut.zip', mimeType: 'application/zip', buffer: Buffer.from('PK\x03\x04') },
    backup,
  ]) {
    const chooser = moved.waitForEvent('filechooser')
    await moved.getByRole('button', { name: 'Restore' }).click()
    await (await chooser).setFiles(file)
    await expect(
      moved.getByText(file === backup ? 'Restored 1 board.' : 'damaged or cut short'),
    ).toBeVisible()
  }

  await expect(cards(moved)).toHaveAttribute('href', `./${hash}`)
  const reopened = await openBoard(await moved.context().newPage(), server.localUrl + hash)
  expect([await shapeCountOf(reopened), (await statusOf(reopened)).role]).toEqual([3, 'owner'])
})

test('a chosen backup file keeps itself up to date', async ({ page, server }) => {
  // A file in the origin's private file system stands in for the one that a person would pick.
  await page.addInitScript(() => {
    window.showSaveFilePicker = async () =>
      (await navigator.storage.getDirectory()).getFileHandle('living.zip', { create: true })
  })
  const size = () => page.evaluate(async () => (await (await window.showSaveFilePicker()).getFile()).size)
  await page.clock.install()
  await openBoard(page, server.localUrl)
  await drawBoxes(page, 1)
  const link = page.url()
  await goHome(page)
  await page.getByRole('button', { name: 'Keep a backup file up to date' }).click()
  await expect(page.getByText('living.zip is kept up to date')).toBeVisible()
  const before = await size()
  await openBoard(page, link)

  await drawBoxes(page, 6)

  await expect.poll(() => page.clock.fastForward('01:00').then(size)).toBeGreaterThan(before)
})

test('a title that is still being typed is in the list, and Escape takes it back', async ({
  page,
  context,
}) => {
  await openBoard(page)
  await page.getByLabel('Board title').fill('Retro')
  await page.keyboard.press('Enter')
  await page.getByLabel('Board title').fill('Retro in May')
  await expectSaved(page)

  const other = await openBoard(await context.newPage())
  await goHome(other)
  await expect(cards(other)).toHaveText(['Retro in May'])
  await page.keyboard.press('Escape')
  await expect(page).toHaveTitle('Retro · Meshboard')
})

test('Back leaves a board in the bin and says so, and following its link puts it back', async ({ page }) => {
  await openBoard(page)
  await drawBoxes(page, 1)
  const link = page.url()
  await goHome(page)
  await act(page, 'Untitled board', 'Move to bin')
  await expect(place(page, 'Bin 1')).toBeVisible()

  await page.goBack()
  await expect(page.getByText('This board is in the bin.')).toBeVisible()

  await page.goto('healthz')
  await openBoard(page, link)
  await goHome(page)
  await expect(cards(page)).toHaveCount(1)
})

test('a backup that is dropped on Home is restored, and a picture opens as a board', async ({
  page,
  newPerson,
}) => {
  await openBoard(page)
  await drawBoxes(page, 2)
  await goHome(page)
  const download = page.waitForEvent('download')
  await page.getByRole('button', { name: 'Back up everything' }).click()
  const backup = await readFile(await (await download).path())
  const other = await newPerson()
  await goHome(other)
  await expect(other.getByRole('searchbox')).toBeVisible()

  await transfer(other, 'drop', { files: { 'backup.zip': backup } })
  await expect(cards(other)).toHaveCount(1)
  await transfer(other, 'drop', { files: { 'Flag.png': await twoTone(other, 40, 20, 'image/png') } })
  await expect(other).toHaveTitle(/Flag/)
})

test('the plain address leads Home once there is a board, whose search opens a board at the hit', async ({
  page,
  server,
}) => {
  const requested: string[] = []
  page.on('request', (request) => requested.push(request.url().split('#')[0]))
  await openBoard(page, './')
  await page.evaluate(() =>
    window.meshboard.add([
      { type: 'note', x: 300, y: 200, text: 'Near' },
      { type: 'note', x: 9000, y: 9000, text: 'The café budget' },
    ]),
  )
  await expectSaved(page)
  const link = page.url()
  await openBoard(page, './New/')
  expect([await shapeCountOf(page), page.url().split('#')[0]]).toEqual([0, server.url])

  await page.goto('./')
  await expect(page.evaluate(() => window.meshboard.ready)).rejects.toThrow('/new')
  await page.getByRole('button', { name: 'Star Untitled board' }).click()
  await page.getByRole('button', { name: 'New folder' }).click()
  await giveName(page, 'Plans')
  await expect(page.getByText('This folder is empty')).toBeVisible()
  await page.goBack()
  await cards(page).dragTo(place(page, 'Plans'))
  await page.goForward()
  await expect(cards(page)).toHaveCount(1)
  await page.reload()
  await expect(page.getByRole('heading', { name: 'Plans' })).toBeVisible()
  await expect(page.getByRole('button', { name: 'Star Untitled board', pressed: true })).toBeVisible()

  await page.getByRole('searchbox').fill('CAFE')
  await page.getByRole('link', { name: 'The café budget' }).click()
  await expect(page).toHaveURL(link)
  await page.getByRole('button', { name: 'More actions' }).waitFor()
  await page.keyboard.press('Delete')
  expect((await shapesOf(page)).map(({ text }) => text)).toEqual(['Near'])
  await expectSaved(page)
  await page.goBack()
  await expect(page.getByRole('searchbox')).toHaveValue('CAFE')
  expect(requested.join()).not.toMatch(/Plans|CAFE/)

  await page.keyboard.press('n')
  await expect(page.getByText('Start drawing')).toBeVisible()
})

test('an open Home shows a colleague’s changes and mention, until they have been read', async ({
  page,
  newPerson,
}) => {
  await page.addInitScript(() => localStorage.setItem('meshboard.profile', '{"name":"Ana","color":"red"}'))
  await openBoard(page)
  await drawBoxes(page, 1)
  const ben = await newPerson(page.url())
  await expectOneBoard([page, ben], 1)
  await page.getByRole('button', { name: 'Saved on 2 devices' }).waitFor()
  await goHome(page)

  await ben.evaluate(() => window.meshboard.add([{ type: 'note', x: 800, y: 300, text: 'Budget' }]))
  await ben.keyboard.press('c')
  await ben.mouse.click(300, 500)
  await ben.getByRole('textbox', { name: 'Write a comment' }).fill('@Ana is <b>this</b> right?')
  await ben.keyboard.press('Enter')

  await expect(page.getByRole('listitem')).toContainText(/1 mention\s*\d changes?/)
  await place(page, 'Mentions 1').click()
  await expectAccessible(page)
  await page.getByRole('link', { name: '@Ana is <b>this</b> right?' }).click()
  await expect(page.getByRole('complementary').getByRole('textbox')).toBeVisible()
  await page.goBack()
  await expect(page.getByText('until you have read it')).toBeVisible()
})
