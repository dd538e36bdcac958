import type { Page } from '@playwright/test'
import { expectNoViolation } from './support/axe'
import { expectOneBoard, expectSaved, linksOf, openBoard, shapesOf } from './support/board'
import { expect, test } from './support/fixtures'
import { setName } from './support/people'
import { press } from './support/workshop'

const STILL = { reducedMotion: 'reduce' } as const
const textsOf = async (page: Page) => (await shapesOf(page)).flatMap(({ text }) => text || [])

test('someone who comes back steps through what changed, and follows a mention and a link', async ({
  newPerson,
}) => {
  const ana = await newPerson('./new', STILL)
  await setName(ana, 'Ana Lopez')
  await ana.evaluate(() =>
    window.meshboard.add([
      { id: 'near', type: 'note', x: 100, y: 200, text: 'Old idea' },
      { id: 'far', type: 'note', x: 9000, y: 9000, text: 'Far away' },
    ]),
  )
  const { edit } = await linksOf(ana)
  const ben = await newPerson(`${edit}/near`, STILL)
  await expect(ben.getByText('Changed by Ana Lopez, a moment ago')).toBeVisible()
  await expectSaved(ana)
  await ana.goto('about:blank')

  await ben.keyboard.press('Delete')
  await ben.keyboard.press('c')
  await ben.mouse.click(300, 500)
  await ben.getByRole('textbox', { name: 'What is your name?' }).fill('Ben')
  const field = ben.getByRole('textbox', { name: 'Write a comment' })
  await field.pressSequentially('@lo')
  await ben.keyboard.press('Enter')
  await expect(field).toHaveValue('@Ana Lopez ')
  await ben.keyboard.insertText(`see ${edit}/far.`)
  await ben.keyboard.press('Enter')
  await expect(ben.getByRole('article')).toContainText(/Ben\s+just now/)

  await openBoard(ana, edit)
  await expect(ana.getByText(/^2 changes by Ben since /)).toBeVisible()
  await expectSaved(ana)
  await ana.reload()
  await press(ana, 'Review')
  await expect(ana.getByText('1 of 2')).toBeVisible()
  await expectNoViolation(ana, 'what changed')
  await ana.getByRole('button', { name: /Old idea.*Deleted.*Ben/ }).click()
  await press(ana, 'Bring back')
  await expectOneBoard([ana, ben], 3)
  expect(await textsOf(ben)).toContain('Old idea')
  await press(ana, 'Close')

  await press(ana, 'Read')
  await ana.getByRole('article').getByRole('link').click()
  await expect(ana.getByText(/^Changed by Ana Lopez/)).toBeInViewport()
  expect(ana.context().pages()).toHaveLength(1)

  await ana.reload()
  await press(ana, 'Comment')
  await expect(ana.getByRole('complementary', { name: 'Comments' }).getByRole('listitem')).toHaveCount(1)
  await expect(ana.getByText(/changes? by|mentioned you/)).toHaveCount(0)
})
