import type { BrowserContext, Page } from '@playwright/test'
import { startProxy } from '../server/proxy'
import { lacks } from '../server/scratch'
import { LAN_HOST } from '../support/server'
import { draw, expectOneBoard, expectPeers, linksOf, openBoard, statusOf } from './support/board'
import { expect, test } from './support/fixtures'

async function knock(profile: BrowserContext, code: string, name: string): Promise<Page> {
  const page = await profile.newPage()
  await page.goto('join')
  await page.getByLabel('Join code').fill(code)
  await page.getByLabel('Your name').fill(name)
  await page.keyboard.press('Enter')
  return page
}

async function expectRole(page: Page, role: string): Promise<void> {
  await page.waitForFunction(() => 'meshboard' in window)
  await page.evaluate(() => window.meshboard.ready)
  expect(await statusOf(page)).toMatchObject({ role })
}

test('people knock with the code, show the host’s symbol, and come in as the host decides', async ({
  newPerson,
  newProfile,
}) => {
  const host = await newPerson()
  await draw(host, 'r', [400, 200], [500, 300])
  await host.getByRole('button', { name: 'Workshop' }).click()
  await host.getByRole('button', { name: 'Room', exact: true }).click()
  await host.getByRole('menuitem', { name: 'Invite the room…' }).click()
  await expect(host.getByText(/^board\.test:\d+\/join$/)).toBeVisible()
  const code = await host.getByRole('status', { name: 'Join code' }).innerText()

  const ana = await knock(
    await newProfile(),
    code.replace(/\d/, (digit) => `${(+digit + 1) % 10}`),
    '<b>Ana</b>',
  )
  await expect(ana.getByRole('alert')).toContainText('No board has this code')
  await ana.getByLabel('Join code').fill(code)
  await ana.getByRole('button', { name: 'Knock' }).click()
  const ben = await knock(await newProfile(), code, 'Ben')
  const row = (name: string) => host.getByRole('listitem', { name })
  for (const [guest, name] of [
    [ana, '<b>Ana</b>'],
    [ben, 'Ben'],
  ] as const)
    await expect(row(name).getByRole('img')).toHaveText(
      await guest.getByRole('img', { name: 'Check symbol' }).innerText(),
    )

  // Ben's row slides under the second click.
  await row('Ana').getByRole('button', { name: 'Turn away' }).dblclick({ delay: 40 })
  await expect(ana.getByRole('alert')).toContainText('did not let you in')
  await ana.getByRole('button', { name: 'Knock' }).click()
  for (const name of ['Ana', 'Ben']) await expect(row(name)).toBeVisible()
  await host.getByRole('button', { name: 'Admit all as editors' }).click()
  for (const guest of [ana, ben]) await expectRole(guest, 'editor')

  await host.getByRole('button', { name: 'Back to the board' }).click()
  const latecomer = await knock(await newProfile(), code, 'Cy')
  await host.getByRole('button', { name: 'See who' }).click()
  await host.getByRole('button', { name: 'Admit as viewer' }).click()
  await expectRole(latecomer, 'viewer')
  await expectOneBoard([host, ana, ben, latecomer], 1)
  await expect
    .poll(async () => (await statusOf(host)).peers.map(({ name }) => name).sort())
    .toEqual(['<b>Ana</b>', 'Ben', 'Cy'])
})

test('the code and the board work under a sub-path of nginx', async ({ server, newPerson, newProfile }) => {
  test.skip(lacks('nginx'), 'It needs nginx.')
  const proxy = await startProxy('nginx-subpath.conf', { upstreams: [server.port] })
  try {
    const baseURL = `http://${LAN_HOST}:${proxy.port}/board/`
    const host = await newPerson(baseURL.slice(0, -1))
    await draw(host, 'r', [400, 200], [500, 300])
    await host.getByRole('button', { name: 'Share' }).click()
    await host.getByRole('button', { name: 'Invite the room…' }).click()
    await expect(host.getByText(`${LAN_HOST}:${proxy.port}/board/join`)).toBeVisible()
    const code = await host.getByRole('status', { name: 'Join code' }).innerText()

    const guest = await knock(await newProfile({ baseURL }), code, 'Ana')
    await host.getByRole('button', { name: 'Admit as editor' }).click()

    await expectRole(guest, 'editor')
    expect(guest.url()).toContain(`${baseURL}#e`)
    await expectOneBoard([host, guest], 1)
  } finally {
    await proxy.stop()
  }
})

test.describe('--access-code', () => {
  test.use({ serverFlags: '--access-code open-sesame' })

  test('it is asked of whoever starts a board, once, and never of someone who was sent a link', async ({
    newPerson,
    server,
  }) => {
    const host = await newPerson()
    await draw(host, 'r', [400, 200], [500, 300])
    const guest = await newPerson((await linksOf(host)).edit)
    await expect(guest.getByText('Nobody who has this board is online')).toBeVisible()

    await expect(host.getByRole('button', { name: 'Enter the code…' })).toBeVisible()
    await host.getByRole('button', { name: 'Dismiss' }).click()
    await host.getByRole('button', { name: /^Connection/ }).click()
    await host.getByRole('button', { name: 'Enter the code…' }).click()
    const field = host.getByRole('textbox', { name: 'Access code' })
    await field.fill('open-barley')
    await field.press('Enter')
    await expect(host.getByRole('alert')).toHaveText('That is not the access code.')
    await field.fill('Open-Sesame ')
    await field.press('Enter')
    await expectOneBoard([host, guest], 1)
    await expectPeers(await openBoard(host))

    await server.stop()
    await server.start()
    await guest.reload()
    await guest.evaluate(() => window.meshboard.ready)
    await expectPeers(guest)
  })
})

test('the doctor’s page finds a sound setup sound, and says what to do about a broken one', async ({
  page,
  server,
}) => {
  const check = (name: string) => page.getByRole('listitem', { name })
  // Chromium's WebRTC does not look up the name that tests give the server.
  await page.goto(`${server.localUrl}Doctor/`)
  for (const name of ['WebSocket', 'UDP', 'Storage', 'HTTPS'])
    await expect(check(name).getByRole('img')).toHaveAccessibleName('Fine')
  await expect(check('Address')).toContainText('on this computer only')

  await server.stop()
  await page.evaluate(
    () =>
      (IDBFactory.prototype.open = () => {
        throw new DOMException('', 'SecurityError')
      }),
  )
  await page.getByRole('button', { name: 'Check again' }).click()

  await expect(check('Address')).toContainText('does not answer')
  await expect(check('WebSocket')).toContainText('Upgrade')
  await expect(check('UDP')).toContainText(`UDP port ${server.port}`)
  await expect(check('Storage')).toContainText('cannot store boards')
})
