import type { BrowserContext } from '@playwright/test'
import type { ServerInfo } from '../../signaling/protocol/server-info'
import { draw, expectOneBoard, linksOf, openBoard } from './support/board'
import { expect, test } from './support/fixtures'
import { PHONE, press } from './support/workshop'

/** A test's server listens on loopback only, so what it would say on a LAN is put into its answer. */
async function serverSays(profile: BrowserContext, localUrl: string, said: () => Partial<ServerInfo>) {
  const info = await (await fetch(`${localUrl}server.json`)).json()
  await profile.route('**/server.json', (route) => route.fulfill({ json: { ...info, ...said() } }))
}

test('the host picks the address in the invitation, and links keep to it while the server has it', async ({
  page,
  context,
  server,
}) => {
  const shareChoices = [
    { url: 'http://cable.test/', adapter: 'Ethernet' },
    { url: 'http://wifi.test/', adapter: 'Wi-Fi' },
  ]
  await serverSays(context, server.localUrl, () => ({ shareUrl: shareChoices[0].url, shareChoices }))
  const link = page.getByRole('textbox', { name: 'Link' })
  await openBoard(page)
  await press(page, 'Share')
  await press(page, 'Invite the room…')
  const code = page
    .getByRole('dialog', { name: 'Join this board' })
    .getByRole('img', { name: 'QR code of the link' })
  await expect(page.getByText('cable.test/join')).toBeVisible()
  const before = await code.innerHTML()

  await page.getByRole('combobox', { name: 'Address' }).selectOption({ label: 'wifi.test (Wi-Fi)' })

  await expect(page.getByText('wifi.test/join')).toBeVisible()
  expect(await code.innerHTML()).not.toBe(before)
  await page.reload()
  await press(page, 'Share')
  await expect(link).toHaveValue(/^http:\/\/wifi\.test\/#/)
  shareChoices.pop()
  await page.reload()
  await press(page, 'Share')
  await expect(link).toHaveValue(/^http:\/\/cable\.test\/#/)
})

test('a phone whose sockets fail at one address is offered the other, on a board, /join and /doctor', async ({
  newPerson,
  newProfile,
  server,
}) => {
  const host = await newPerson()
  await draw(host, 'r', [400, 200], [600, 300])
  const phone = await newProfile(PHONE)
  await serverSays(phone, server.localUrl, () => ({ otherUrl: server.url }))
  await phone.routeWebSocket(/127\.0\.0\.1/, (socket) => socket.close())
  const page = await phone.newPage()

  await page.goto(`${server.localUrl}doctor`)
  await expect(page.getByRole('listitem', { name: 'WebSocket' })).toContainText(`Try ${server.url}`)
  await page.goto(`${server.localUrl}join`)
  await page.getByRole('textbox', { name: 'Join code' }).fill('123456')
  await press(page, 'Knock')
  await expect(page.getByRole('link', { name: /^Try board\.test/ })).toHaveAttribute(
    'href',
    `${server.url}join`,
  )

  await openBoard(page, (await linksOf(host)).edit!.replace(server.url, server.localUrl))
  await expect(page.getByText('Each address has its own storage.')).toBeVisible()
  const [other] = await Promise.all([phone.waitForEvent('page'), press(page, 'Try board.test')])
  await other.waitForFunction(() => window.meshboard?.ready.then(() => true))
  await expectOneBoard([host, other], 1)
})
