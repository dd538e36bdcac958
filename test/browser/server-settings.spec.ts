import { REFUSED_ICE_URLS, SOUND_ICE_URLS } from '../fixtures/ice-urls'
import { digestOf, draw, expectOneBoard, expectPeers, linksOf, openBoard, statusOf } from './support/board'
import { cursorsOn } from './support/cursors'
import { expect, test } from './support/fixtures'
import { obstruct } from './support/networks'
import { Wiretap } from './support/wiretap'

test.describe('--relay always', () => {
  test.use({ serverFlags: '--relay always' })

  test('people draw together, and no browser makes a peer connection', async ({ page, newProfile }) => {
    const [ana, ben] = [await Wiretap.on(page), await Wiretap.on(await (await newProfile()).newPage())]
    await openBoard(ben.page, (await linksOf(await openBoard(ana.page))).edit)
    await expectPeers(ana.page, 'relay')

    await draw(ana.page, 'r', [400, 200], [500, 300])
    await draw(ben.page, 'o', [600, 200], [700, 300])

    await expectOneBoard([ana.page, ben.page], 2)
    await expect.poll(() => cursorsOn(ana.page)).toBe(1)
    expect([await ana.linksMade(), await ben.linksMade()]).toEqual([0, 0])
  })
})

test.describe('--relay never', () => {
  test.use({ serverFlags: '--relay never' })

  test('those who can connect do, and those who cannot are told', async ({
    newPerson,
    newProfile,
    server,
  }) => {
    const ana = await newPerson()
    await draw(ana, 'r', [400, 200], [500, 300])
    const { edit } = await linksOf(ana)
    await expectOneBoard([ana, await newPerson(edit)], 1)

    const cy = await openBoard(
      await (await obstruct(await newProfile(), 'links that never connect')).newPage(),
      edit,
    )

    for (const person of [ana, cy]) await expect(person.getByText('cannot reach each other')).toBeVisible()
    await cy.getByRole('button', { name: 'See why' }).click()
    await expect(cy.getByRole('dialog')).toContainText('relay is switched off')
    expect(await server.metric('meshboard_relay_bytes_total')).toBe(0)
  })
})

test.describe('--linger-minutes', () => {
  test.use({ serverFlags: '--linger-minutes 5' })

  test('a board can be fetched after its author has left, with what was drawn offline', async ({
    page,
    newPerson,
    server,
  }) => {
    const tap = await Wiretap.on(page)
    await expectPeers(await openBoard(page))
    await tap.goOffline()
    await expect.poll(async () => (await statusOf(page)).state).not.toBe('SYNCED')
    await draw(page, 'r', [400, 200], [500, 300])
    await tap.goOnline()
    await page.evaluate(() => window.meshboard.share())
    await draw(page, 'o', [600, 200], [700, 300])
    await expect.poll(async () => (await statusOf(page)).held).toBe(true)
    const [{ view }, digest] = [await linksOf(page), await digestOf(page)]
    await page.close()
    await expect.poll(() => server.metric('meshboard_rooms')).toBe(0)

    const latecomer = await newPerson(view)

    await expectOneBoard([latecomer], 2)
    expect(await digestOf(latecomer)).toBe(digest)
  })
})

test.describe('--lease-seconds', () => {
  test.use({ serverFlags: '--lease-seconds 2' })

  test('a tab frozen past its lease, edited offline and reconnected twice is one person with one board', async ({
    page,
    newPerson,
    server,
  }) => {
    const tap = await Wiretap.on(page)
    const sleeper = await openBoard(page)
    const ben = await newPerson((await linksOf(sleeper)).edit)
    await expectPeers(ben, 'direct')
    await draw(sleeper, 'r', [400, 200], [500, 300])
    await expect.poll(() => cursorsOn(ben)).toBe(1)

    // A page that is being driven cannot be frozen by the browser, and pausing stops the same tasks.
    const tools = await sleeper.context().newCDPSession(sleeper)
    await tools.send('Debugger.enable')
    await tools.send('Debugger.pause')
    await draw(ben, 'o', [600, 200], [700, 300])
    await expect.poll(() => server.log).toContainEqual(expect.objectContaining({ close_reason: 'expired' }))
    await expectPeers(ben)
    await expect.poll(() => cursorsOn(ben)).toBe(0)
    await sleeper.context().setOffline(true)
    await tools.send('Debugger.disable')

    for (const x of [400, 600]) {
      await tap.goOffline()
      await expectPeers(ben)
      await draw(sleeper, 'p', [x, 400], [x + 100, 500])
      await tap.goOnline()
      await expect.poll(() => cursorsOn(ben)).toBe(1)
    }

    await expectOneBoard([sleeper, ben], 4)
    await expectPeers(ben, 'direct')
    expect(await cursorsOn(ben)).toBe(1)
  })
})

test.describe('a busy relayed room', () => {
  test.use({ serverFlags: '--relay always' })

  test('a newcomer checks its long log with WebAssembly, under the security policy', async ({
    newPerson,
    server,
  }) => {
    const ana = await newPerson()
    const { edit } = await linksOf(ana)
    await newPerson(edit)
    await expectPeers(ana, 'relay')
    await draw(ana, 'r', [400, 200], [500, 300])
    for (let step = 0; step < 40; step++) await ana.keyboard.press('ArrowRight')
    await expect.poll(() => server.log.filter(({ event }) => event === 'accepted').length).toBeGreaterThan(32)

    const cy = await newPerson(edit)

    await expectOneBoard([ana, cy], 1)
    const loaded = await cy.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name))
    expect(loaded.filter((name) => name.includes('sodium'))).toHaveLength(1)
  })
})

test('the STUN and TURN addresses that the server refuses are those that the browser refuses', async ({
  page,
}) => {
  // Nothing is sent to them, since no connection is ever started.
  const refused = await page.evaluate(
    (all) =>
      all.filter((urls) => {
        try {
          new RTCPeerConnection({ iceServers: [{ urls, username: 'ana', credential: 'secret' }] }).close()
          return false
        } catch {
          return true
        }
      }),
    [...SOUND_ICE_URLS, ...REFUSED_ICE_URLS],
  )
  expect(refused).toEqual(REFUSED_ICE_URLS)
})

test.describe('with a TURN address that only some browsers take', () => {
  test.use({ serverFlags: '--ice-server turn:ana:secret@board.test:3478?transport=tcp' })

  test('a browser that refuses it, as some versions of Safari do, still links directly', async ({
    newProfile,
  }) => {
    const pages = []
    for (const profile of [await newProfile(), await newProfile()]) {
      await profile.addInitScript(() => {
        window.RTCPeerConnection = class extends RTCPeerConnection {
          constructor(settings) {
            if (JSON.stringify(settings).includes('?')) throw new DOMException('Bad query', 'SyntaxError')
            super(settings)
          }
        }
      })
      pages.push(await openBoard(await profile.newPage(), pages[0] && (await linksOf(pages[0])).edit))
    }
    await expectPeers(pages[0], 'direct')
  })
})
