import AxeBuilder from '@axe-core/playwright'
import type { Page } from '@playwright/test'
import { PROTOCOL_VERSION } from '../../signaling/protocol/limits'
import { pack } from '../../signaling/protocol/wire'
import {
  digestOf,
  draw,
  expectOneBoard,
  expectPeers,
  expectSaved,
  linksOf,
  openBoard,
  shapeCountOf,
  statusOf,
} from './support/board'
import { expect, test } from './support/fixtures'
import { openPeople, setName } from './support/people'

async function openShare(page: Page) {
  await page.getByRole('button', { name: 'Share', exact: true }).click()
  const dialog = page.getByRole('dialog', { name: 'Share this board' })
  return { dialog, link: dialog.getByRole('textbox', { name: 'Link' }) }
}

async function pasted(page: Page): Promise<string> {
  const scratch = await page.context().newPage()
  await scratch.setContent('<textarea></textarea>')
  await scratch.getByRole('textbox').press('ControlOrMeta+V')
  return scratch.getByRole('textbox').inputValue()
}

test('the share dialog gives each link that a role may give, and copies on plain http', async ({
  newPerson,
}) => {
  const owner = await newPerson()
  const links = await linksOf(owner)
  const { dialog, link } = await openShare(owner)
  await expect(link).toHaveValue(links.edit!)
  await expect(dialog).toContainText('Opens without you until')
  await expect(dialog.getByRole('img', { name: 'QR code of the link' })).toBeVisible()
  await dialog.getByRole('radio', { name: 'Owner' }).check()
  await expect(link).toHaveValue(links.owner!)
  expect((await new AxeBuilder({ page: owner }).include('[role=dialog]').analyze()).violations).toEqual([])

  await dialog.getByRole('radio', { name: 'Can view' }).check()
  await dialog.getByRole('button', { name: 'Copy link' }).click()
  await expect(dialog.getByRole('button', { name: 'Copied' })).toBeVisible()
  expect(await pasted(owner)).toBe(links.view)

  const editors = await openShare(await newPerson(links.edit))
  await expect(editors.dialog.getByRole('radio')).toHaveCount(2)
  const viewers = await openShare(await newPerson(links.view))
  await expect(viewers.link).toHaveValue(links.view)
  await expect(viewers.dialog.getByRole('radio')).toHaveCount(0)

  const secondDevice = await newPerson(links.owner)
  expect((await statusOf(secondDevice)).role).toBe('owner')
  expect(secondDevice.url()).toBe(links.edit)
})

test('a link that works on one computer only says so', async ({ page, server }) => {
  const { dialog } = await openShare(await openBoard(page, server.localUrl))
  await expect(dialog).toContainText('works on this computer only')
})

test.describe('with a better address', () => {
  test.use({ serverFlags: '--public-url https://boards.example/team/' })

  test('the share dialog does not hand out a loopback link', async ({ page, server }) => {
    const { dialog, link } = await openShare(await openBoard(page, server.localUrl))
    await expect(link).toHaveValue(`https://boards.example/team/${new URL(page.url()).hash}`)
    await expect(dialog).not.toContainText('works on this computer only')
  })
})

test.describe('through the relay', () => {
  test.use({ serverFlags: '--relay always' })

  test('people are listed by the name that they chose, with their role and why they are relayed', async ({
    newPerson,
  }) => {
    const owner = await newPerson()
    const guest = await newPerson((await linksOf(owner)).view)
    await expect.poll(async () => (await statusOf(owner)).peers[0]?.name).toMatch(/^\w+ \w+$/)
    await setName(guest, '<b>Ada</b>')
    await guest.reload()

    const people = await openPeople(owner)
    await expect(people.getByRole('listitem').filter({ hasText: '<b>Ada</b>' })).toContainText(
      'Can view · Relayed',
    )
    await people.getByRole('button', { name: 'Close' }).click()
    await owner.getByTestId('connection').click()
    await expect(owner.getByRole('dialog', { name: 'Connection' })).toContainText('set to relay everything')
  })
})

test('a lost server is counted down to, and can be tried at once', async ({ page, server }) => {
  await expectPeers(await openBoard(page))
  await server.stop('SIGKILL')
  await expect(page.getByText(/^Retrying in \d+s, attempt 3 of 20$/)).toBeVisible()

  await page.getByRole('button', { name: 'Retry now' }).click()
  await expect(page.getByText(/^Retrying in \ds, attempt 1 of 20$/)).toBeVisible()

  await server.start()
  await expect(page.getByTestId('connection')).toHaveAttribute('data-state-name', 'SYNCED')
  await expect(page.getByText('Cannot reach the server')).toBeHidden()
})

test('a server of another version is named as the cause', async ({ page }) => {
  const greeting = pack({ type: 'challenge', version: PROTOCOL_VERSION + 1, challenge: new Uint8Array(32) })
  await page.routeWebSocket(/rooms/, (socket) => socket.send(Buffer.from(greeting)))
  await openBoard(page)
  await expect(page.getByText('The server runs another version')).toBeVisible()
  await expect(page.getByRole('button', { name: 'Reload to connect' })).toBeVisible()
})

test('a viewer waits for the board, then makes a copy of their own to edit', async ({ newPerson }) => {
  const author = await newPerson()
  const links = await linksOf(author)
  await draw(author, 'r', [500, 300], [600, 400])
  await expectSaved(author)
  await author.goto('about:blank')

  const viewer = await newPerson(links.view)
  const nobody = viewer.getByText('Nobody who has this board is online')
  await expect(nobody).toBeVisible()
  await openBoard(author, links.edit)
  await expectOneBoard([author, viewer], 1)
  await expect(nobody).toBeHidden()

  const original = await digestOf(author)
  const loaded = viewer.waitForEvent('load')
  await viewer.getByRole('button', { name: 'Make an editable copy' }).click()
  await loaded
  await viewer.evaluate(() => window.meshboard.ready)
  await expectPeers(viewer)
  expect((await statusOf(viewer)).role).toBe('owner')
  await draw(viewer, 'o', [700, 300], [800, 400])
  expect(await shapeCountOf(viewer)).toBe(2)
  await expectPeers(author)
  expect(await digestOf(author)).toBe(original)
})

test('two tabs stay in step with no network, even after a close that was called off', async ({
  context,
  server,
}) => {
  await context.addInitScript('delete window.RTCPeerConnection')
  const first = await openBoard(await context.newPage())
  const fetched = first.waitForResponse(/tab-provider/)
  const second = await context.newPage()
  await Promise.all([fetched, second.waitForResponse(/tab-provider/), openBoard(second, first.url())])
  for (const tab of [first, second]) await expectPeers(tab, 'relay')
  await server.stop('SIGKILL')
  await draw(first, 'r', [500, 300], [600, 400])
  await expectOneBoard([first, second], 1)

  await first.evaluate(() => dispatchEvent(new Event('beforeunload')))
  await draw(first, 'r', [700, 300], [800, 400])

  await expectOneBoard([first, second], 2)
})
