import type { Page } from '@playwright/test'
import {
  digestOf,
  drag,
  draw,
  expectOneBoard,
  expectPeers,
  expectSaved,
  linksOf,
  openBoard,
  shapeCountOf,
  shapesOf,
  statusOf,
} from './support/board'
import { cursorsOn } from './support/cursors'
import { expect, test } from './support/fixtures'
import { obstruct, OBSTACLES, type Obstacle } from './support/networks'

const drawAtOnce = (pages: Page[]) =>
  Promise.all(
    pages.map(async (page, row) => {
      for (const [column, key] of ['p', 'r', 'o'].entries()) {
        const [x, y] = [400 + column * 150, 200 + row * 120]
        await draw(page, key, [x, y], [x + 100, y + 80])
      }
    }),
  )

function importLargeBoard(page: Page, count: number): Promise<void> {
  return page.evaluate((length) => {
    const elements = Array.from({ length }, (_, n) => ({
      id: `shape-${n}`,
      type: ['freedraw', 'rectangle', 'ellipse', 'text'][n % 4],
      x: (n % 125) * 90,
      y: Math.floor(n / 125) * 80,
      width: 60,
      height: 40,
      ...(n % 4 === 0 && { points: Array.from({ length: 30 }, (_, at) => [at * 2, 20 * Math.sin(at + n)]) }),
      ...(n % 4 === 3 && { text: `idea ${n}`, fontSize: 16 }),
    }))
    const scene = JSON.stringify({ type: 'excalidraw', version: 2, elements })
    return window.meshboard.importFile(new File([scene], 'large.excalidraw'))
  }, count)
}

test('three people draw at once on plain http, and the server carries none of it', async ({
  newPerson,
  server,
}) => {
  const ana = await newPerson()
  const { edit } = await linksOf(ana)
  const people = [ana, await newPerson(edit), await newPerson(edit)]
  for (const person of people) await expectPeers(person, 'direct', 'direct')
  // A link that took over a second to come up has had the relay stand in for it.
  const relayed = await server.metric('meshboard_relay_bytes_total')

  await drawAtOnce(people)

  await expectOneBoard(people, 9)
  expect(await server.metric('meshboard_relay_bytes_total')).toBe(relayed)
  expect(await ana.evaluate(() => isSecureContext)).toBe(false)
})

for (const obstacle of Object.keys(OBSTACLES) as Obstacle[]) {
  test(`with ${obstacle} in one browser, the relay takes over`, async ({ newPerson, newProfile, server }) => {
    const ana = await newPerson()
    const { edit } = await linksOf(ana)
    const ben = await newPerson(edit)
    const cy = await openBoard(await (await obstruct(await newProfile(), obstacle)).newPage(), edit)
    await expectPeers(ana, 'direct', 'relay')
    await expectPeers(cy, 'relay', 'relay')

    await drawAtOnce([ana, ben, cy])

    await expectOneBoard([ana, ben, cy], 9)
    expect(await server.metric('meshboard_relay_bytes_total')).toBeGreaterThan(0)
  })
}

test('after everyone leaves and the server restarts, one person brings the board back', async ({
  newPerson,
  server,
}) => {
  const ana = await newPerson()
  const { edit } = await linksOf(ana)
  const ben = await newPerson(edit)
  await drawAtOnce([ana, ben])
  await expectOneBoard([ana, ben], 6)
  await expectSaved(ben)
  const digest = await digestOf(ana)
  await Promise.all([ana.close(), ben.close()])
  await expect.poll(() => server.metric('meshboard_rooms')).toBe(0)
  await server.stop()
  await server.start()

  const newcomer = await newPerson(edit)
  await expect(newcomer.getByText('Nobody who has this board is online')).toBeVisible()
  const benAgain = await openBoard(await ben.context().newPage(), edit)

  await expectOneBoard([benAgain, newcomer], 6)
  expect(await digestOf(newcomer)).toBe(digest)
  await expect(newcomer.getByText('Nobody who has this board is online')).toBeHidden()
})

test('when the server is killed mid-stroke, direct peers carry on, and those cut off merge later', async ({
  newPerson,
  newProfile,
  server,
}) => {
  const ana = await newPerson()
  const { edit } = await linksOf(ana)
  const ben = await newPerson(edit)
  const cy = await openBoard(await (await obstruct(await newProfile(), 'no WebRTC')).newPage(), edit)
  await expectPeers(ana, 'direct', 'relay')
  await expectPeers(ben, 'direct', 'relay')
  await ana.keyboard.press('p')
  await ana.mouse.move(400, 200)
  await ana.mouse.down()
  await ana.mouse.move(450, 250, { steps: 3 })

  await server.stop('SIGKILL')
  await ana.mouse.move(500, 200, { steps: 3 })
  await ana.mouse.up()
  await draw(ben, 'r', [400, 300], [500, 400])
  await draw(cy, 'o', [600, 300], [700, 400])

  await expectOneBoard([ana, ben], 2)
  expect(await shapeCountOf(cy)).toBe(1)
  await expect(cy.getByText(/Retrying in \d+s, attempt \d+ of 20/).first()).toBeVisible()

  await server.start()

  await expectOneBoard([ana, ben, cy], 3)
  await expectPeers(ana, 'direct', 'relay')
})

for (const [path, relay] of [
  ['direct', 'never'],
  ['relay', 'always'],
] as const) {
  test.describe(() => {
    test.use({ serverFlags: `--relay ${relay}` })

    test(`a newcomer receives 10,000 shapes by the ${path} path`, async ({ newPerson, server }) => {
      const ana = await newPerson()
      await importLargeBoard(ana, 10_000)
      const ben = await newPerson((await linksOf(ana)).edit)

      await expectOneBoard([ana, ben], 10_000)
      await expectPeers(ben, path)
      // A large board goes to relayed newcomers by way of the server's copy.
      const carried =
        (await server.metric('meshboard_relay_bytes_total')) + (await server.metric('meshboard_held_bytes'))
      // Well past what one data channel message or one relay entry can hold.
      if (path === 'relay') expect(carried).toBeGreaterThan(512 * 1024)
      else expect(carried).toBe(0)
    })
  })
}

test('undo takes back only one’s own work', async ({ newPerson }) => {
  const ana = await newPerson()
  const ben = await newPerson((await linksOf(ana)).edit)
  await expectPeers(ana, 'direct')
  await draw(ana, 'r', [400, 200], [500, 300])
  await draw(ana, 'p', [400, 500], [500, 550])
  await draw(ben, 'o', [700, 200], [800, 300])
  await expectOneBoard([ana, ben], 3)
  const [before] = await shapesOf(ana)
  await ben.keyboard.press('Escape')
  await ben.keyboard.press('v')
  await drag(ben, [425, 200], [425, 260])
  await expect.poll(async () => (await shapesOf(ana))[0]!.y).toBeGreaterThan(before!.y)
  const [moved] = await shapesOf(ana)

  await ana.keyboard.press('ControlOrMeta+z')

  await expectOneBoard([ana, ben], 2)
  expect(await shapesOf(ben)).toMatchObject([moved!, { type: 'ellipse' }])

  for (let again = 0; again < 3; again++) await ana.keyboard.press('ControlOrMeta+z')
  expect(await shapesOf(ana)).toContainEqual(expect.objectContaining({ type: 'ellipse' }))
})

test('two tabs of one browser have two cursors and one board, even with no server', async ({
  newPerson,
  server,
}) => {
  const first = await newPerson()
  const { edit } = await linksOf(first)
  const second = await openBoard(await first.context().newPage(), edit)
  const ben = await newPerson(edit)
  await expectPeers(ben, 'direct', 'direct')

  await drawAtOnce([first, second])

  await expectOneBoard([first, second, ben], 6)
  await expect.poll(() => cursorsOn(ben)).toBe(2)
  expect((await statusOf(second)).role).toBe('owner')

  await first.context().addInitScript(OBSTACLES['no WebRTC'])
  const third = await openBoard(await first.context().newPage(), edit)
  await expectPeers(third, 'relay', 'relay', 'relay')
  await server.stop('SIGKILL')
  await draw(third, 'r', [400, 500], [500, 600])
  await expectOneBoard([first, second, third], 7)
})

test.describe('a host on a slow line', () => {
  test.use({ serverFlags: '--relay always' })

  test('a guest who drew while waiting is told so, and then sees the board coming', async ({ newPerson }) => {
    const host = await newPerson()
    const { edit } = await linksOf(host)
    await importLargeBoard(host, 3000)
    await expectSaved(host)
    await host.goto('about:blank')

    const guest = await newPerson(edit)
    await draw(guest, 'r', [400, 400], [500, 500])
    await expectSaved(guest)
    await guest.reload()
    await expect(guest.getByText('Nobody who has this board is online')).toBeVisible()
    await expect(guest.getByRole('button', { name: 'Connection: Waiting…' })).toBeVisible()

    const line = await host.context().newCDPSession(host)
    await line.send('Network.enable')
    const conditions = { offline: false, latency: 0, downloadThroughput: -1, uploadThroughput: 20_000 }
    await line.send('Network.emulateNetworkConditions', conditions)
    await host.goto(edit!)

    await expect(guest.getByRole('progressbar', { name: 'Getting the board…' })).toBeVisible()
    await expect(guest.getByRole('button', { name: 'Connection: Syncing…' })).toBeVisible()
    await line.send('Network.emulateNetworkConditions', { ...conditions, uploadThroughput: -1 })
    await expectOneBoard([host, guest], 3001)
    await expect(guest.getByRole('button', { name: 'Connection: Live' })).toBeVisible()
  })
})
