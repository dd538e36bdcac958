import { expect, type Page } from '@playwright/test'
import { linksOf, shapesOf } from '../../browser/support/board'
import { chooseInWorkshop, press } from '../../browser/support/workshop'
import { notes, type Thing } from '../everyday'
import { tap, whenShown, type Phone } from './phone'

const NOTES_PER_AREA = 9
const OWN_NOTE = 'Reviews wait for days'
const PATIENT = { timeout: 60_000 }

const textsOn = async (page: Page) => (await shapesOf(page)).map(({ text }) => text)

/** Fills the template with notes, and shares it. Gives its link, and the same board as things for the peers. */
export async function prepare(host: Page): Promise<{ link: string; things: Thing[] }> {
  await chooseInWorkshop(host, 'Add a template…')
  await host.getByRole('button', { name: /^Retrospective/ }).click()
  await expect.poll(async () => (await shapesOf(host)).length, PATIENT).toBeGreaterThan(0)
  const sheet = await shapesOf(host)
  const areas = sheet.filter(({ type, frame }) => type === 'frame' && frame)
  const words = notes(areas.length * NOTES_PER_AREA, 1).elements
  const placed = words.map((note, at) => {
    const { x, y, width } = areas[at % areas.length]
    const [place, columns] = [Math.floor(at / areas.length), Math.floor(width / 220)]
    return { ...note, x: x + 20 + (place % columns) * 210, y: y + 100 + Math.floor(place / columns) * 210 }
  })
  await host.evaluate(
    (shapes) => (window.meshboard.add(shapes), window.meshboard.share()),
    placed.map(({ x, y, heading, items }) => ({ type: 'note', x, y, text: [heading, ...items].join('\n') })),
  )
  const boxes = sheet.map((shape) => ({ ...shape, type: 'box', text: shape.text ?? '' }))
  return { link: (await linksOf(host)).edit, things: [...boxes, ...placed] }
}

/** From scanning the code, with a guest who loses no time. Gives when the board showed, and when the note did. */
export async function writeNote(phone: Phone, link: string): Promise<{ shownAt: number; writtenAt: number }> {
  const { page, meter } = phone
  await page.goto(await phone.link.to(link), { waitUntil: 'commit' })
  const shownAt = await whenShown(
    phone,
    `performance.getEntriesByName('arrived').length > 0 && meshboard.shapeCount() > 0`,
  )
  await tap(phone, 'button[aria-label="Quick note"]')
  await whenShown(phone, `document.activeElement.matches('textarea')`)
  await Promise.all([
    meter.session.send('Input.insertText', { text: OWN_NOTE }),
    page.keyboard.press('Enter'),
  ])
  const writtenAt = await whenShown(
    phone,
    `document.querySelector('[role=dialog] [role=list]').textContent.includes('${OWN_NOTE}')`,
  )
  return { shownAt, writtenAt }
}

export async function startAgenda(host: Page): Promise<void> {
  await press(host, 'Workshop')
  await press(host, 'Agenda')
  await press(host, 'Start the agenda')
}

async function sendNote(guest: Page, text: string): Promise<void> {
  await press(guest, 'Quick note')
  await guest.getByRole('textbox', { name: 'Write a note' }).fill(text)
  await press(guest, 'Send')
  await press(guest, 'Close')
}

/** The rest of the agenda after private writing, with a vote, a poll and a comment. */
export async function goThrough(host: Page, guest: Page): Promise<void> {
  await press(host, 'Next')
  await expect.poll(() => textsOn(host), PATIENT).toContain(OWN_NOTE)
  await expect(guest.getByRole('group', { name: 'Agenda' })).toContainText('2/4', PATIENT)
  // A second press within a moment would count as a double click.
  await host.waitForTimeout(1000)
  await press(host, 'Next')
  await press(guest, 'Vote')
  await guest
    .getByRole('dialog')
    .getByRole('button', { name: `Put a dot on “${OWN_NOTE}”` })
    .click()
  await guest.keyboard.press('Escape')
  await host.getByText('1 person has voted').waitFor()
  await press(host, 'Next')

  await chooseInWorkshop(host, 'Start a poll…')
  await host.getByRole('dialog').getByLabel('Question', { exact: true }).fill('Will it work?')
  await press(host, 'Start')
  await press(guest, 'Yes')
  await host.getByText('1 answer').waitFor()
  await press(host, 'Finish')

  await host.locator('#canvas').press('c')
  await host.mouse.click(500, 400)
  await host.getByRole('textbox', { name: 'Write a comment' }).fill('Who takes this?')
  await host.keyboard.press('Enter')
  await press(guest, '1 comment, Unread')
  await guest.getByRole('textbox', { name: 'Write a reply' }).fill('I will')
  await guest.keyboard.press('Enter')
  await host.getByText('I will').waitFor()
  await guest.keyboard.press('Escape')
}

/** With the server gone, a note still reaches the facilitator, and the menu still opens. */
export async function assertCarriesOn(host: Page, guest: Page): Promise<void> {
  await sendNote(guest, 'Still here')
  await expect.poll(() => textsOn(host), PATIENT).toContain('Still here')
  await press(guest, 'Menu')
  await guest.getByRole('menu').waitFor()
  await expect(guest.getByText('could not be fetched')).toHaveCount(0)
}
