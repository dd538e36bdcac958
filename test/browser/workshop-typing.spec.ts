import type { Page } from '@playwright/test'
import { draw, expectOneBoard, expectSaved, linksOf, shapesOf } from './support/board'
import { expect, test } from './support/fixtures'
import { agree, chooseInWorkshop, press } from './support/workshop'

const STILL = { reducedMotion: 'reduce' } as const

const privateWords = (page: Page) =>
  page
    .getByRole('textbox', { name: 'Private note' })
    .evaluateAll((fields) => fields.map(({ value }) => value))
const publicWords = async (page: Page) => (await shapesOf(page)).map(({ text }) => text).sort()

async function addNote(page: Page, x: number, y: number, text: string): Promise<void> {
  await page.keyboard.press('n')
  await page.mouse.click(x, y)
  await page.keyboard.type(text)
}

test('private notes: Tab and undo in the field, a warning on public text, and Japanese through the reveal', async ({
  newPerson,
}) => {
  const host = await newPerson('./', STILL)
  const guest = await newPerson((await linksOf(host)).edit, STILL)
  await chooseInWorkshop(host, 'Start private writing')
  await expect(guest.getByText('Private writing')).toBeVisible()

  await addNote(guest, 450, 300, 'one')
  await guest.keyboard.press('Tab')
  await guest.keyboard.insertText('two')
  await expect(guest.getByRole('button', { name: 'Undo' })).toBeEnabled()
  await guest.getByRole('textbox', { name: 'Private note' }).first().click()
  await guest.keyboard.press('Tab')
  await guest.keyboard.press('End')
  await guest.keyboard.press('Space')
  expect(await privateWords(guest)).toEqual(['one', 'two '])
  await guest.keyboard.press('Tab')
  await guest.keyboard.insertText('three')
  await guest.keyboard.press('Control+z')
  expect(await privateWords(guest)).not.toContain('three')
  await guest.keyboard.press('Control+Shift+z')
  expect(await privateWords(guest)).toEqual(['one', 'two ', 'three'])

  await guest.mouse.dblclick(450, 560)
  await expect(guest.getByText('Everyone sees this text')).toBeVisible()
  await guest.keyboard.press('Escape')

  await addNote(guest, 1000, 520, '')
  const inputMethod = await guest.context().newCDPSession(guest)
  const compose = (text: string) =>
    inputMethod.send('Input.imeSetComposition', {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    })
  await press(host, 'Reveal')
  await compose('にほ')
  await agree(host, 'Reveal')
  await expect(guest.getByText('Private writing')).toHaveCount(0)
  await compose('にほん')
  await guest.keyboard.insertText('日本')
  await expect(guest.getByRole('textbox', { name: 'Text' })).toBeFocused()
  await guest.keyboard.insertText('語')
  await expect.poll(() => publicWords(host)).toEqual(['one', 'three', 'two ', '日本語'])
})

test('a latecomer’s note shows, stays private and outlasts a reload, before the workshop’s code has come', async ({
  newPerson,
  newProfile,
}) => {
  const host = await newPerson('./', STILL)
  await chooseInWorkshop(host, 'Start private writing')
  await draw(host, 'r', [400, 200], [500, 300])
  const late = await (await newProfile(STILL)).newPage()
  let letCome
  const hasCome = new Promise((resolve) => (letCome = resolve))
  await late.route('**/assets/workshop-*.js', (route) => hasCome.then(() => route.continue()).catch(() => {}))
  await late.goto((await linksOf(host)).edit, { waitUntil: 'commit' })
  await expectOneBoard([host, late], 1)

  await addNote(late, 900, 450, 'a secret')
  await expectSaved(late)
  await late.reload({ waitUntil: 'commit' })
  await expect(late.getByRole('textbox', { name: 'Private note' })).toHaveValue('a secret')
  await expect(late.getByText('Private writing')).toHaveCount(0)
  await press(host, 'Reveal')
  await agree(host, 'Reveal')
  await expectOneBoard([host, late], 1)
  letCome()
  await expect.poll(() => publicWords(host)).toContain('a secret')
})

test('a quick note and a comment on a group outlast a reload half typed, and Safari’s confirming Enter', async ({
  newPerson,
}) => {
  const page = await newPerson('./', STILL)
  async function confirmWordIn(name: string): Promise<void> {
    const field = page.getByRole('textbox', { name })
    await field.fill('日本')
    await field.evaluate((element) => {
      for (const key of ['Enter', 'Escape'])
        element.dispatchEvent(
          new KeyboardEvent('keydown', { key, keyCode: 229, bubbles: true, cancelable: true }),
        )
    })
    await expect(field).toBeFocused()
    await expect(field).toHaveValue('日本')
    await page.keyboard.press('Escape')
    await expect(page.getByRole('dialog')).toHaveCount(0)
  }
  for (const x of [500, 800]) {
    await addNote(page, x, 300, `at ${x}`)
    await page.keyboard.press('Escape')
  }
  await page.keyboard.press('Control+a')
  await page.keyboard.press('Control+g')
  await chooseInWorkshop(page, 'Quick note…')
  await confirmWordIn('Write a note')
  await page.mouse.click(800, 350)
  await page.keyboard.press('c')
  await expect(page.getByRole('heading', { name: 'at 800' })).toBeVisible()
  await confirmWordIn('Write a comment')
  await confirmWordIn('Board title')

  await expectSaved(page)
  await page.reload()
  await chooseInWorkshop(page, 'Quick note…')
  await expect(page.getByRole('textbox', { name: 'Write a note' })).toHaveValue('日本')
  await page.keyboard.press('Escape')
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await page.mouse.click(800, 350)
  await page.keyboard.press('c')
  await expect(page.getByRole('textbox', { name: 'Write a comment' })).toHaveValue('日本')
})
