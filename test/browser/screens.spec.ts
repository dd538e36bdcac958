import type { Page } from '@playwright/test'
import { shapesOf } from './support/board'
import { expect, test } from './support/fixtures'

const button = (within, name: string) => within.getByRole('button', { name, exact: true })
const codeOn = (screen: Page) => screen.getByRole('status', { name: 'Screen code' })
const rowOf = (desk: Page, name: string) => desk.getByRole('listitem', { name })
const loadOf = (screen: Page) => screen.evaluate(() => performance.timeOrigin).catch(() => 0)

/** A screen reloads to obey, which ends any script that is running in it. */
async function expectShown(screen: Page, text: string): Promise<void> {
  const texts = async () => (await shapesOf(screen)).map((shape) => shape.text)
  await expect.poll(() => texts().catch(() => null)).toEqual([text])
}

async function write(desk: Page, title: string): Promise<void> {
  await desk.waitForFunction(() => 'meshboard' in window && location.hash)
  await desk.evaluate(async (text) => {
    await window.meshboard.ready
    window.meshboard.add([{ type: 'note', x: 0, y: 0, text }])
    await window.meshboard.share()
  }, title)
  await desk.getByRole('textbox', { name: 'Board title' }).fill(title)
  await desk.keyboard.press('Enter')
}

async function adopt(desk: Page, screen: Page, name: string, action: string): Promise<void> {
  await desk.getByRole('textbox', { name: 'Screen code' }).fill(await codeOn(screen).innerText())
  await desk.getByRole('textbox', { name: 'Name of the screen' }).fill(name)
  const symbolOn = (page: Page) => page.getByRole('img', { name: /^Check symbol/ })
  await expect(symbolOn(desk)).toHaveText(await symbolOn(screen).innerText())
  await button(desk, action).click()
}

test('three screens are adopted, switched and reloaded from one desk, one of them while it is off', async ({
  newPerson,
  newProfile,
}) => {
  const [lobby, hall, cafe] = await Promise.all(
    [1, 2, 3].map(async () => {
      const screen = await (await newProfile({ viewport: { width: 800, height: 500 } })).newPage()
      await screen.goto('./screen')
      return screen
    }),
  )
  const desk = await newPerson()
  await write(desk, 'Menu')
  await button(desk, 'Share').click()
  await button(desk, 'Show on a screen…').click()
  await desk.getByRole('checkbox', { name: /QR code/ }).check()
  await adopt(desk, lobby, 'Lobby', 'Show the board')
  await expectShown(lobby, 'Menu')
  const code = await lobby.getByRole('img', { name: 'QR code of the view link' }).boundingBox()
  expect(code.x).toBeGreaterThan((await lobby.locator('#canvas').boundingBox()).width)

  await desk.goto('./?boards')
  await button(desk, 'My screens').click()
  await button(desk, 'New board').click()
  await write(desk, 'News')
  await desk.goto('./?boards')
  await desk.getByRole('button', { name: /^Screens/ }).click()
  await button(desk, 'Add a screen').click()
  await adopt(desk, hall, 'Hall', 'Add the screen')
  await button(desk, 'Add a screen').click()
  await desk.getByRole('radio', { name: 'Walk-up board' }).check()
  await adopt(desk, cafe, 'Cafe', 'Add the screen')
  for (const screen of [hall, cafe]) await expectShown(screen, 'Menu')
  await expect(cafe.getByRole('toolbar')).toBeVisible()

  await hall.goto('about:blank')
  await expect(rowOf(desk, 'Hall')).toContainText('Last seen')
  for (const name of ['Lobby', 'Hall', 'Cafe']) {
    await button(rowOf(desk, name), 'Change…').click()
    await desk.getByRole('combobox', { name: 'Board 1' }).selectOption('News')
    await button(desk, 'Save').click()
  }
  for (const screen of [lobby, cafe]) await expectShown(screen, 'News')
  const loads = await Promise.all([lobby, cafe].map(loadOf))
  for (const name of ['Lobby', 'Hall', 'Cafe']) await button(desk, `Reload ${name}`).click()
  await expect.poll(() => loadOf(lobby)).toBeGreaterThan(loads[0])
  await expect.poll(() => loadOf(cafe)).toBeGreaterThan(loads[1])
  await expect(rowOf(desk, 'Hall')).toContainText('has not confirmed')

  await hall.goto('./screen', { waitUntil: 'commit' })
  await expectShown(hall, 'News')
  await expect(rowOf(desk, 'Hall')).toHaveText(/Online\s+News · Wall display\s+Change/)
  const boardsOn = (screen: Page) =>
    screen.evaluate(
      async () => (await indexedDB.databases()).filter(({ name }) => name.includes('board-')).length,
    )
  expect(await boardsOn(hall)).toBe(1)

  await button(rowOf(desk, 'Hall'), 'Remove screen').click()
  await button(desk.getByRole('dialog').or(desk.getByRole('alertdialog')), 'Remove screen').click()
  await expect(codeOn(hall)).toBeVisible()
  expect(await boardsOn(hall)).toBe(0)
  await expect(rowOf(desk, 'Hall')).toBeHidden()
})
