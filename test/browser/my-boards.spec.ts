import AxeBuilder from '@axe-core/playwright'
import type { Page } from '@playwright/test'
import {
  draw,
  expectOneBoard,
  expectSaved,
  linksOf,
  openBoard,
  shapeCountOf,
  statusOf,
} from './support/board'
import { expect, test } from './support/fixtures'

async function choose(page: Page, name: string): Promise<void> {
  await page.getByRole('button', { name: 'Menu', exact: true }).click()
  await page.getByRole('menuitem', { name }).click()
}

async function drawBoxes(page: Page, count: number): Promise<void> {
  for (let place = 0; place < count; place++)
    await draw(page, 'r', [400 + place * 70, 300], [450 + place * 70, 350])
  await expectSaved(page)
}

async function act(page: Page, title: string, name: string): Promise<void> {
  await page.getByRole('button', { name: `Actions for ${title}`, exact: true }).click()
  await page.getByRole('menuitem', { name }).click()
}

async function giveName(page: Page, name: string): Promise<void> {
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill(name)
  await page.keyboard.press('Enter')
}

async function expectAccessible(page: Page): Promise<void> {
  await page.evaluate(() => Promise.allSettled(document.getAnimations().map(({ finished }) => finished)))
  expect((await new AxeBuilder({ page }).include('[role=dialog]').analyze()).violations).toEqual([])
}

const cards = (page: Page) => page.getByRole('dialog').getByRole('link')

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
  await choose(page, 'My boards')
  await expect(page.getByText('This device only')).toBeVisible()
  await expect(page.getByRole('listitem').locator('img[src]')).toBeVisible()

  await act(page, 'Untitled board', 'Rename')
  await giveName(page, 'Café <b>plan</b>')
  await expect(page).toHaveTitle(/Café <b>plan<\/b>/)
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
  await page.getByRole('radio', { name: 'Bin (2)' }).click()
  await act(page, 'Retro', 'Put back')
  await expect(cards(page)).toHaveCount(1)
  await page.getByRole('button', { name: 'Empty bin' }).click()
  await page.getByRole('button', { name: 'Delete forever' }).click()
  await expect(page.getByText('The bin is empty')).toBeVisible()
  await page.getByRole('radio', { name: 'Boards' }).click()
  await cards(page).click()

  await expect(page).toHaveTitle(/Retro/)
  await expect.poll(() => shapeCountOf(page).catch(() => 0)).toBe(2)
  await choose(page, 'My boards')
  await expect(cards(page)).toHaveText(['Retro'])
})

test('a backup brings boards and their ownership to an empty browser at another address', async ({
  page,
  server,
  newPerson,
}) => {
  await openBoard(page)
  await drawBoxes(page, 3)
  await choose(page, 'My boards')
  const download = page.waitForEvent('download')
  await page.getByRole('button', { name: 'Back up everything' }).click()
  const backup = await (await download).path()
  await expect(page.getByText('holds their keys')).toBeVisible()
  const { hash } = new URL(page.url())
  await page.close()

  const moved = await newPerson(server.localUrl)
  await choose(moved, 'My boards')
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

  await expect(cards(moved)).toHaveAttribute('href', hash)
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
  await choose(page, 'My boards')
  await page.getByRole('button', { name: 'Keep a backup file up to date' }).click()
  await expect(page.getByText('living.zip is kept up to date')).toBeVisible()
  await page.keyboard.press('Escape')
  const before = await size()

  await drawBoxes(page, 6)

  await expect.poll(() => page.clock.fastForward('01:00').then(size)).toBeGreaterThan(before)
})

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
  await expectAccessible(editor)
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
  await expect(page.getByRole('radio', { name: /First draft/ })).toBeChecked()
  await page.keyboard.press('Escape')
  await drawBoxes(page, 2)
  await page.reload()

  await choose(page, 'History')
  await page.getByRole('radio', { name: /First draft/ }).check()
  await page.getByRole('button', { name: 'Open as a copy' }).click()

  await expect(page).toHaveTitle(/\(copy\)/)
  await expect.poll(() => shapeCountOf(page).catch(() => 0)).toBe(1)
})
