import { expect, type Page } from '@playwright/test'
import { linksOf, shapesOf } from '../../browser/support/board'
import { chooseInWorkshop, press } from '../../browser/support/workshop'
import { notes, type Thing } from '../everyday'
import { tap, whenShown, type Phone } from './phone'

const NOTES_PER_AREA = 9
export const OWN_NOTE = 'Reviews wait for days'

/** Fills the template with notes, and shares it. Gives its link, and the same board as things for the peers. */
export async function prepare(host: Page): Promise<{ link: string; things: Thing[] }> {
  await chooseInWorkshop(host, 'Add a template…')
  await host.getByRole('button', { name: /^Retrospective/ }).click()
  await expect.poll(async () => (await shapesOf(host)).length).toBeGreaterThan(0)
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
  const shownAt = await whenShown(phone, `performance.getEntriesByName('painted').length > 0 && meshboard.shapeCount() > 0`)
  await tap(phone, 'button[aria-label="Quick note"]')
  await whenShown(phone, `document.activeElement.matches('textarea')`)
  await Promise.all([meter.session.send('Input.insertText', { text: OWN_NOTE }), page.keyboard.press('Enter')])
  const writtenAt = await whenShown(phone, `document.querySelector('[role=dialog] [role=list]').textContent.includes('${OWN_NOTE}')`)
  return { shownAt, writtenAt }
}

export async function startAgenda(host: Page): Promise<void> {
  await press(host, 'Workshop')
  await press(host, 'Agenda')
  await press(host, 'Start the agenda')
}
