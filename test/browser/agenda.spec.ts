import { expectNoViolation } from './support/axe'
import { expectSaved, linksOf, shapesOf, statusOf } from './support/board'
import { codeFetchedBy } from './support/fetched'
import { expect, test } from './support/fixtures'
import { agree, barOf, chooseInBar, PHONE, press } from './support/workshop'

const STILL = { reducedMotion: 'reduce' } as const
const MARKUP = '<img src=x onerror=throw(1)>'
const PROMPT = 'Decision: cut the form'

const step = (id, name, activity) => ({ id, order: `a${id}`, name, minutes: 10, activity })
const frame = (id, x, fields) => ({
  type: 'frame',
  id,
  text: id,
  x,
  y: 0,
  width: 1000,
  height: 600,
  ...fields,
})
const PREPARED = [
  frame('Problems', 0, {
    steps: [
      step('1', 'Write', { kind: 'writing' }),
      step('2', 'Choose', { kind: 'dots', question: 'Which hurts most?', budget: 1 }),
    ],
  }),
  frame('Cures', 1200, { covered: true, steps: [step('3', 'Discuss', { kind: 'breakouts', groups: 2 })] }),
  frame('Outlook', 2400, {}),
  { type: 'text', text: PROMPT, x: 1240, y: 40 },
]

const textsOn = async (page) => (await shapesOf(page)).map(({ text }) => text)
const markdownOf = (page) => page.evaluate(async () => (await window.meshboard.exportFile('markdown')).text())

async function write(page, text) {
  await press(page, 'Quick note')
  await page.getByRole('textbox', { name: 'Write a note' }).fill(text)
  await press(page, 'Send')
  await press(page, 'Close')
}

async function vote(page, text) {
  await press(page, 'Vote')
  await page
    .getByRole('dialog')
    .getByRole('button', { name: `Put a dot on “${text}”` })
    .click()
  await page.keyboard.press('Escape')
}

test('a facilitator takes five guests through an agenda, with a reload and a restart, to its summary', async ({
  newPerson,
  newProfile,
  server,
}) => {
  test.slow()
  const host = await newPerson('./', STILL)
  const bar = barOf(host)
  await host.evaluate((shapes) => window.meshboard.add(shapes), PREPARED)
  await press(host, 'Workshop')
  await press(host, 'Agenda')
  await press(host, 'Add a step')
  const panel = host.getByRole('complementary', { name: 'Agenda' })
  await panel.getByRole('combobox', { name: 'Frame' }).selectOption('Outlook')
  await panel.getByLabel('Name').fill('Close')
  await panel.getByRole('combobox', { name: 'Activity' }).selectOption('Vote or poll')
  await panel.getByRole('radio', { name: 'Choices' }).check()
  await panel.getByLabel('Question', { exact: true }).fill('Will it work?')
  await expectNoViolation(host, 'the agenda')

  const { edit } = await linksOf(host)
  const onPhone = { ...PHONE, ...STILL }
  const guests = await Promise.all([onPhone, onPhone, STILL].map((kind) => newPerson(edit, kind)))
  const [ana, ben] = guests
  // No script touches this phone, so it fetches only what a person's would.
  const cy = await (await newProfile(onPhone)).newPage()
  await cy.goto(edit)
  await cy.getByRole('button', { name: 'Quick note' }).waitFor()
  guests.splice(2, 0, cy)
  const expectStep = (name) =>
    Promise.all(guests.map((page) => expect(page.getByRole('group', { name: 'Agenda' })).toContainText(name)))

  await panel.getByRole('button', { name: 'Start the agenda' }).click()
  guests.push(await newPerson(edit, STILL))
  await expectStep(/1\/4\s*Write/)
  expect(await textsOn(ana)).toEqual(['Problems', 'Cures', 'Outlook'])
  expect(await markdownOf(ana)).not.toContain(PROMPT)
  await Promise.all([write(ana, 'Flaky tests'), write(ben, 'Slow reviews'), write(cy, MARKUP)])
  await press(ana, 'I’m done')
  await press(ben, 'Raise hand')
  await expectSaved(ana)
  await ana.reload()
  await expect(ana.getByRole('textbox', { name: 'Private note' })).toHaveCount(1)
  await expectNoViolation(ana, 'a step on a phone')
  await expect(host.getByText('Private writing: 3 notes so far')).toBeVisible()
  await expect(bar.getByRole('button', { name: '1 of 5 done' })).toBeVisible()
  await expect(bar.getByRole('button', { name: 'Raised hands' })).toContainText('1')
  expect(await textsOn(host)).not.toContain('Flaky tests')

  await bar.getByRole('button', { name: 'Next' }).dblclick()
  await expectStep(/2\/4\s*Choose/)
  const picks = ['Flaky tests', 'Flaky tests', 'Slow reviews', 'Slow reviews', MARKUP]
  await Promise.all(guests.map((page, index) => vote(page, picks[index])))
  await expect(host.getByText('5 people have voted')).toBeVisible()
  await expectSaved(host)
  await host.reload()
  await expect(bar).toContainText('Choose')
  await expect(bar.getByRole('timer')).toBeVisible()
  await press(host, 'End the vote')
  await agree(host, 'End the vote')

  await chooseInBar(host, 'Activities', 'Start a vote…')
  await host.getByRole('dialog').getByLabel('Question', { exact: true }).fill('Run-off')
  await press(host, 'Start')
  for (const page of [ana, ben, cy]) await expect(page.getByText('Run-off')).toBeVisible()
  await Promise.all([ana, ben, cy].map((page) => vote(page, 'Slow reviews')))
  await expect(host.getByText('3 people have voted')).toBeVisible()

  await server.stop()
  await server.start()
  await press(host, 'Next')
  await expectStep(/3\/4\s*Discuss/)
  for (const page of guests) await expect(page.getByText(/^Your group: Group [12]$/)).toBeVisible()
  expect(await textsOn(ana)).toContain(PROMPT)
  await write(ana, 'Review in pairs')
  await expect.poll(async () => (await statusOf(host)).state).toBe('SYNCED')

  await press(host, 'Next')
  await expectStep(/4\/4\s*Close/)
  await expect(ana.getByText('Your group')).toHaveCount(0)
  await Promise.all(guests.map((page, index) => press(page, index < 4 ? 'Yes' : 'No')))
  await expect(host.getByText('5 answers')).toBeVisible()
  await press(host, 'Finish')
  await expect(ana.getByRole('group', { name: 'Agenda' })).toHaveCount(0)
  await expect.poll(() => textsOn(host)).toContain('Review in pairs')

  const summary = await markdownOf(host)
  expect(summary).toMatch(/Write[^]*Choose[^]*Discuss[^]*Close/)
  expect(summary).toContain(PROMPT)
  expect(summary).toMatch(/# Group [12]\s+[-*] Review in pairs/)
  const under = (question) => summary.split(/^#+ /m).find((part) => part.split('\n')[0].includes(question))
  expect(under('Which hurts most?')).toMatch(/Flaky tests\D+2/)
  expect(under('Which hurts most?')).toMatch(/Slow reviews\D+2/)
  expect(under('Run-off')).toMatch(/Slow reviews\D+3/)
  expect(under('Run-off')).not.toContain('Flaky tests')
  expect(under('Will it work?')).toMatch(/Yes\D+4[^]*No\D+1/)
  expect(await codeFetchedBy(cy)).toBeLessThanOrEqual(450_000)
})
