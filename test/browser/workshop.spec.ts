import { expectNoViolation } from './support/axe'
import {
  drag,
  draw,
  expectOneBoard,
  expectPeers,
  expectSaved,
  linksOf,
  openBoard,
  shapeCountOf,
  shapesOf,
} from './support/board'
import { transfer } from './support/files'
import { expect, test } from './support/fixtures'
import { setName } from './support/people'
import { agree, chooseInWorkshop, PHONE, press } from './support/workshop'

const STILL = { reducedMotion: 'reduce' } as const
const MARKUP = '<img src=x onerror=throw(1)>'

test('a private note is deleted and brought back on a phone, revealed, and commented on', async ({
  newPerson,
}) => {
  const host = await newPerson('./', STILL)
  const phone = await newPerson((await linksOf(host)).edit, { ...PHONE, ...STILL })
  await chooseInWorkshop(host, 'Start private writing')
  await expect(phone.getByText('Private writing')).toBeVisible()
  await press(phone, 'Quick note')
  await phone.getByRole('textbox', { name: 'Write a note' }).fill('Flaky tests')
  await press(phone, 'Send')
  await expectNoViolation(phone, 'quick note')
  await press(phone, 'Close')
  await press(phone, 'Delete')
  await phone.getByRole('status').getByRole('button', { name: 'Undo' }).click()
  await press(host, 'Reveal')
  await agree(host, 'Reveal')
  await expectOneBoard([host, phone], 1)

  await host.keyboard.press('ControlOrMeta+a')
  // With a note selected, the key must not mean something else.
  await host.keyboard.press('Shift+U')
  await expect(host.getByRole('button', { name: 'Raise hand' })).toHaveAttribute('aria-pressed', 'true')
  await host.keyboard.press('c')
  await host.getByRole('textbox', { name: 'Write a comment' }).fill(MARKUP)
  await host.keyboard.press('Enter')
  await expectNoViolation(host, 'a thread')
  await press(phone, '1 comment, Unread')
  await expect(phone.getByRole('article')).toContainText(MARKUP)
  await expect(phone.getByText('Hands up')).toHaveCount(0)
  await press(phone, 'Resolve')
  await expect(host.getByRole('button', { name: 'Reopen' })).toBeVisible()
  await press(host, 'Close')
  await expect(host.getByRole('button', { name: '1 comment' })).toHaveCount(0)
})

test('pasted text and cells are private too, count once in two tabs, and a sentence goes on through the reveal', async ({
  newPerson,
}) => {
  const host = await newPerson('./', STILL)
  const { edit } = await linksOf(host)
  const guest = await newPerson(edit, STILL)
  await chooseInWorkshop(host, 'Start private writing')
  await expect(guest.getByText('Private writing')).toBeVisible()
  await transfer(guest, 'paste', { text: '- a\r\n- b' })
  await transfer(guest, 'paste', { text: 'c\td\r\n' })
  await expect(guest.getByRole('textbox', { name: 'Private note' })).toHaveCount(4)
  const secondTab = await openBoard(await guest.context().newPage(), edit)
  await expectPeers(host, 'direct', 'direct')
  await expect(secondTab.getByRole('textbox', { name: 'Private note' })).toHaveCount(4)
  await expect(secondTab.getByRole('button', { name: 'Raise hand' })).toBeVisible()
  await expect(secondTab.getByText('4 notes so far')).toBeVisible()
  await secondTab.close()
  await expectOneBoard([host, guest], 0)

  await press(host, 'Reveal')
  await guest.keyboard.press('n')
  await guest.mouse.click(1050, 550)
  await guest.keyboard.type('Half a')
  await agree(host, 'Reveal')
  await expect(guest.getByRole('textbox', { name: 'Private note' })).toHaveCount(0)
  await guest.keyboard.type(' sentence')
  await expectOneBoard([host, guest], 5)
  expect((await shapesOf(host)).map(({ text }) => text).sort()).toEqual([
    'Half a sentence',
    'a',
    'b',
    'c',
    'd',
  ])
})

test('on a phone, the workshop buttons cover none of a tool’s colours', async ({ newPerson }) => {
  const host = await newPerson()
  const phone = await newPerson((await linksOf(host)).edit, { ...PHONE, ...STILL })
  await expect(phone.getByRole('button', { name: 'Raise hand' })).toBeVisible()
  await press(phone, 'Sticky note')
  await press(phone, 'Colour')
  await expect(phone.getByRole('radio', { name: 'Teal' })).toBeVisible()
  for (const choice of await phone.getByRole('radio').all()) await choice.tap({ trial: true })
})

test('a lesson: slides, the laser, a hand, a pause, and a timer for a pupil whose clock is wrong', async ({
  newPerson,
  newProfile,
}) => {
  const teacher = await newPerson('./', STILL)
  await setName(teacher, 'Teacher')
  await draw(teacher, 'f', [300, 150], [600, 350])
  await draw(teacher, 'f', [700, 150], [1000, 350])
  await chooseInWorkshop(teacher, 'Timer…')
  await press(teacher, '5 min')
  await press(teacher, 'Pause the timer')
  await chooseInWorkshop(teacher, 'Pause editing')
  await teacher.keyboard.press('Escape')
  await chooseInWorkshop(teacher, 'Present frames')
  await teacher.keyboard.press('PageDown')
  const shown = await teacher.getByRole('timer').innerText()

  const profile = await newProfile(STILL)
  await profile.addInitScript(() => {
    const now = Date.now
    Date.now = () => now() - 3 * 365 * 24 * 3600_000
  })
  const pupil = await openBoard(await profile.newPage(), (await linksOf(teacher)).edit)
  const expectLesson = async () => {
    await expect(pupil.getByText('Slide 2 of 2')).toBeVisible()
    await expect(pupil.getByRole('timer')).toHaveText(shown)
    await expect(pupil.getByText('Teacher has paused editing')).toBeVisible()
  }
  await expectLesson()
  await expectNoViolation(pupil, 'following')
  await teacher.reload()
  await expect(teacher.getByRole('group', { name: 'Presentation' })).toContainText('2 / 2')
  await expectPeers(pupil, 'direct')
  await expectLesson()

  await teacher.mouse.move(500, 300)
  await teacher.mouse.down()
  await teacher.mouse.move(640, 360, { steps: 3 })
  await expect
    .poll(async () => Math.round(Number(await pupil.locator('[data-laser]').getAttribute('cx'))))
    .toBe(640)
  await teacher.mouse.up()
  await expect(pupil.locator('[data-laser]')).toHaveCount(0)
  await press(pupil, 'Raise hand')
  await press(teacher, 'Raised hands')
  await press(teacher, 'Lower all')
  await expect(pupil.getByRole('button', { name: 'Raise hand' })).toHaveAttribute('aria-pressed', 'false')

  await draw(pupil, 'p', [500, 300], [600, 400])
  await pupil.mouse.wheel(0, 50)
  await expect(pupil.getByText('Teacher is presenting')).toBeVisible()
  expect(await shapeCountOf(pupil)).toBe(2)
  await press(teacher, 'Pause editing')
  await expect(pupil.getByText('has paused editing')).toHaveCount(0)
  await pupil.keyboard.press('p')
  await drag(pupil, [500, 300], [600, 400])
  await expectOneBoard([teacher, pupil], 3)
})

test('reloads keep the join code and a raised hand, an owner lifts a pupil’s pause, and a phone shows one slide', async ({
  newPerson,
  newProfile,
}) => {
  const teacher = await newPerson('./', STILL)
  await draw(teacher, 'f', [400, 150], [700, 300])
  await draw(teacher, 'f', [400, 340], [700, 490])
  await draw(teacher, 'r', [450, 380], [650, 450])
  await teacher.keyboard.press('Escape')
  await chooseInWorkshop(teacher, 'Invite the room…')
  const code = await teacher.getByRole('status', { name: 'Join code' }).innerText()
  const pupil = await newPerson((await linksOf(teacher)).edit, STILL)
  await press(pupil, 'Raise hand')
  await chooseInWorkshop(pupil, 'Pause editing')
  for (const page of [teacher, pupil]) await expectSaved(page)
  const hosting = teacher.waitForEvent('websocket', (socket) => socket.url().includes('/doors/'))
  await Promise.all([teacher.reload(), pupil.reload(), hosting])
  await expect(teacher.getByText('Hands up')).toBeVisible()
  await press(teacher, 'Resume')
  await expect(pupil.getByText('paused editing')).toHaveCount(0)

  const late = await (await newProfile()).newPage()
  await late.goto('join')
  await late.getByLabel('Join code').fill(code)
  await late.getByLabel('Your name').fill('Ana')
  await late.keyboard.press('Enter')
  await expect(teacher.getByRole('button', { name: 'See who' })).toBeVisible()

  await pupil.setViewportSize({ width: 390, height: 844 })
  await chooseInWorkshop(teacher, 'Present frames')
  await expect(pupil.getByText('Slide 1 of 2')).toBeVisible()
  const strip = (y: number) => pupil.screenshot({ clip: { x: 10, y, width: 300, height: 80 } })
  await expect.poll(async () => (await strip(540)).equals(await strip(200))).toBe(true)
})
