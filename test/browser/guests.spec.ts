import { expectOneBoard, linksOf, shapesOf } from './support/board'
import { expect, test } from './support/fixtures'
import { chooseInWorkshop, press } from './support/workshop'

const STILL = { reducedMotion: 'reduce' } as const

test('a guest stays a guest, and in their group, through a reload while the owner is away', async ({
  newPerson,
}) => {
  const owner = await newPerson('./', STILL)
  const [note] = await owner.evaluate(() =>
    window.meshboard.add([{ type: 'note', x: 0, y: 0, text: 'Keep me' }]),
  )
  await chooseInWorkshop(owner, 'Guests and facilitators…')
  await press(owner, 'Start the workshop')
  await chooseInWorkshop(owner, 'Breakout groups…')
  await press(owner, 'Split the room')

  const guest = await newPerson((await linksOf(owner)).edit, STILL)
  await expect(guest.getByText('Your group: Group 1')).toBeVisible()
  await press(owner, 'Manage')
  await owner.getByRole('dialog').getByRole('combobox').selectOption('Group 2')
  await owner.getByLabel('Message to all groups').fill('Two minutes left')
  await press(owner, 'Send')
  await expect(guest.getByText('Two minutes left')).toBeVisible()
  await expectOneBoard([owner, guest], 3)
  await expect.poll(() => guest.evaluate(() => window.meshboard.status().saved)).toBe(true)
  await owner.close()

  await guest.reload()
  await expect(guest.getByText('Your group: Group 2')).toBeVisible()
  await guest.keyboard.press('Shift+N')
  await expect(guest.getByRole('radio', { name: 'Group 2' })).toBeChecked()
  await guest.keyboard.press('Escape')
  await expect(guest.getByRole('dialog')).toHaveCount(0)
  await guest.evaluate(() => window.meshboard.zoomToFit())
  await guest.keyboard.press('Control+a')
  await guest.keyboard.press('Delete')
  await expect(
    guest.evaluate((id) => window.meshboard.ready.then(() => window.meshboard.remove([id])), note),
  ).rejects.toThrow('someone else’s work')
  expect(await shapesOf(guest)).toHaveLength(3)
})
