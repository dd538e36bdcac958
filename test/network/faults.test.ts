import { expect, test, type TestContext } from 'vitest'
import { expectOneBoard, expectPeers, shapeCountOf, statusOf } from '../browser/support/board'
import { Lan } from './lan'
import { need } from './machine'
import { drawOneEach, expectEditsToCross, gather, timeEditsCrossing, untilPath, untilShapes } from './people'
import { noteTime, RUNS, timed } from './stopwatch'

const [SERVER, ANA, BEN, GATEWAY] = [1, 2, 3, 254].map((host) => `192.168.7.${host}`)

async function office(context: TestContext) {
  need(context, 'nft')
  const lan = new Lan({ multicast: false, gateway: GATEWAY })
  const [server, ana, ben] = [SERVER, ANA, BEN].map((address) => lan.plug(address))
  await server.serve('--local-name', 'none')
  return { lan, ana, ben }
}

test(
  'with 200 ms of delay and 5 % loss each way, edits cross and a direct link comes up',
  RUNS,
  async (context) => {
    need(context, 'vde_switch', 'wirefilter')
    const { lan, ana, ben } = await office(context)
    await lan.impair(ben, 200, 5)
    const { pages, milliseconds } = await gather(SERVER, ana, ben)
    noteTime('Delay and loss: from opening the link to having the board', milliseconds)
    const firstByte = await pages[1].evaluate(
      () => performance.getEntriesByType('navigation')[0].responseStart,
    )
    expect(firstByte, 'the delay is really there').toBeGreaterThan(400)
    await expectEditsToCross(pages)
    await untilPath(pages[1], 'direct')
    await expectEditsToCross(pages)
  },
)

test(
  'a link that goes dead mid-stroke is relayed, and is direct again once it heals',
  RUNS,
  async (context) => {
    const machines = await office(context)
    const { pages } = await gather(SERVER, machines.ana, machines.ben)
    const [ana, ben] = pages
    await expectPeers(ben, 'direct')
    const liveInk = () =>
      ben.evaluate(
        () => document.querySelector('.ink > :last-child canvas')?.getBoundingClientRect().right ?? 0,
      )
    await ana.keyboard.press('p')
    await ana.mouse.move(400, 300)
    await ana.mouse.down()
    // A zigzag, which the pen does not take for a shape when it is held still.
    const scribble = async (from: number) => {
      for (let step = 1; step <= 10; step++) await ana.mouse.move(from + step * 20, 300 + ((step * 53) % 170))
    }
    await scribble(400)
    await expect.poll(liveInk).toBeGreaterThan(500)

    const heals = [machines.ana.drop(`ip saddr ${BEN}`), machines.ben.drop(`ip saddr ${ANA}`)]
    await timed('From a link’s going dead to the stroke’s going on by relay', async () => {
      await scribble(600)
      await expect.poll(liveInk, { interval: 20 }).toBeGreaterThan(700)
    })
    await ana.mouse.up()
    await expectOneBoard(pages, 2)
    await expectPeers(ben, 'relay')

    for (const heal of heals) heal()
    await timed('From its healing to being direct again', () =>
      Promise.all(pages.map((page) => untilPath(page, 'direct'))),
    )
    await expectEditsToCross(pages)
  },
)

test('a change of IP address loses nothing, and the link comes back', RUNS, async (context) => {
  const { ana, ben } = await office(context)
  const { pages } = await gather(SERVER, ana, ben)
  await expectPeers(pages[1], 'direct')
  ben.takeAddress('192.168.7.99', GATEWAY)
  await timeEditsCrossing('From a change of address to edits’ crossing', pages)
  for (const page of pages) await untilPath(page, 'direct')
  await expectEditsToCross(pages)
})

test('after each of 20 drops in a row, edits cross both ways', { timeout: 300_000 }, async (context) => {
  const { ana, ben } = await office(context)
  const { pages } = await gather(SERVER, ana, ben)
  for (let drop = 0; drop < 20; drop++) {
    const before = await shapeCountOf(pages[0])
    ben.ip('link set eth0 down')
    // Left open, the socket would take 8 s each time to be found dead.
    await ben.start('ss', '--kill', '--tcp', 'dst', SERVER).exited
    await pages[1].waitForFunction(() => window.meshboard.status().state !== 'SYNCED', null, { polling: 20 })
    const shapes = await drawOneEach(pages)
    expect(await shapeCountOf(pages[0]), 'nothing crosses meanwhile').toBe(before + 1)
    ben.takeAddress(BEN, GATEWAY)
    await timed('From the end of a drop to edits’ crossing', async () => {
      await Promise.all(pages.map((page) => untilShapes(page, shapes)))
    })
    await expect.poll(() => statusOf(pages[1]), { interval: 20 }).toMatchObject({ state: 'SYNCED' })
  }
  await expectOneBoard(pages, 41)
  for (const page of pages) await untilPath(page, 'direct')
})
