import type { Page } from '@playwright/test'
import { openBoard, shapesOf } from './support/board'
import { expect, test } from './support/fixtures'
import { giveName } from './support/menu'

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true })
const cards = (page: Page) => page.locator('main li a')
const textsOf = async (page: Page) => (await shapesOf(page)).map(({ text }) => text).sort()

async function write(page: Page, text: string): Promise<void> {
  await page.waitForURL(/#e/)
  await page.waitForFunction(() => 'meshboard' in window)
  await page.evaluate(async (text) => {
    await window.meshboard.ready
    window.meshboard.add([{ type: 'note', x: 0, y: 0, text }])
    await window.meshboard.share()
  }, text)
}

async function tabOf(profile, name: string, address: string): Promise<Page> {
  await profile.addInitScript(
    (name) =>
      location.host && localStorage.setItem('meshboard.profile', JSON.stringify({ name, color: 'blue' })),
    name,
  )
  const page = await profile.newPage()
  await page.goto(address)
  return page
}

async function linkIn(page: Page): Promise<string> {
  const field = page.getByRole('textbox', { name: 'Link' })
  await expect(field).toHaveValue(/#/)
  return `./${new URL(await field.inputValue()).hash}`
}

test('two who are away follow a removal across a restart, and the removed member gets nothing new', async ({
  newProfile,
  server,
}) => {
  const ann = await tabOf(await newProfile(), 'Ann', './?boards')
  await button(ann, 'New team').click()
  await giveName(ann, 'Design')
  await button(ann, 'Invite').click()
  const edit = await linkIn(ann)
  await ann.getByRole('radio', { name: 'Can view' }).check()
  const view = await linkIn(ann)
  await button(ann, 'Close').click()
  await button(ann, 'New board').click()
  await write(ann, 'plan')
  const oldLink = ann.url()

  const members = []
  for (const [name, link] of [
    ['Ben', edit],
    ['Vic', view],
    ['Rob', edit],
  ]) {
    // prettier-ignore
    const page = await tabOf(await newProfile(), name, link)
    await expect(cards(page)).toHaveCount(1)
    await expect(page.getByText('yet to reach this device')).toBeHidden()
    members.push(page)
  }
  const [ben, vic, rob] = members
  for (const away of [ben, vic]) await away.goto('about:blank')

  await ann.goto('./')
  await button(ann, 'Design').click()
  await button(ann, 'Confirm all 3').click()
  await button(ann, '4 members').click()
  await button(ann, 'Remove Rob').click()
  await button(ann, 'Remove').click()
  await expect(rob.getByText('An owner reset the link without this device')).toBeVisible()
  await expect(ann.getByRole('dialog', { name: 'Remove Rob?' })).toBeHidden()
  await button(ann, 'Close').click()
  await expect(cards(ann)).not.toHaveAttribute('href', `./${new URL(oldLink).hash}`)
  await expect(ann.getByText('old links')).toBeHidden()

  await server.stop('SIGKILL')
  await server.start()
  await ann.reload()
  await expect
    .poll(() => server.log.filter(({ close_reason }) => close_reason === 'revoked').length)
    .toBeGreaterThan(0)
  const board = await ann.context().newPage()
  await openBoard(board, await cards(ann).getAttribute('href'))
  await write(board, 'after')
  for (const page of [ben, vic]) {
    await openBoard(page, page === ben ? oldLink : './new')
    if (page === vic) {
      await page.goto('./')
      await button(page, 'Design').click()
      await expect(button(page, '3 members')).toBeVisible()
      await cards(page).click()
    }
    await expect.poll(() => textsOf(page).catch(() => [])).toEqual(['after', 'plan'])
  }
  await openBoard(rob, oldLink)
  await expect(rob.getByText('You no longer have access to this board')).toBeVisible()
  expect(await textsOf(rob)).toEqual(['plan'])
})

test('a join code adds another device, which owns the same boards and gets new ones', async ({
  newProfile,
}) => {
  const laptop = await tabOf(await newProfile(), 'Ann', './new')
  await write(laptop, 'first')
  await laptop.goto('./')
  await button(laptop, 'My devices').click()
  await button(laptop, 'Add another device').click()
  const code = await laptop.getByRole('status', { name: 'Join code' }).textContent()

  const phone = await tabOf(await newProfile(), 'Ann', './join')
  await phone.getByRole('textbox', { name: 'Join code' }).fill(code)
  await button(phone, 'Knock').click()
  await button(laptop, 'Add this device').click()
  await button(phone, 'Yes, join my devices').click()
  await expect(phone.getByText('Here now')).toBeVisible()
  await button(phone, 'Recent').click()
  await expect(cards(phone)).toHaveCount(1)

  await laptop.goto('./new')
  await write(laptop, 'second')
  await expect(cards(phone)).toHaveCount(2)
  await openBoard(phone, `./${new URL(laptop.url()).hash}`)
  await expect.poll(() => textsOf(phone)).toEqual(['second'])
  expect(await phone.evaluate(() => window.meshboard.links().owner)).toBeDefined()
})
