import { draw, expectPeers, linksOf, openBoard } from '../browser/support/board'
import { cursorsOn } from '../browser/support/cursors'
import { expect, test } from '../browser/support/fixtures'
import { obstruct, OBSTACLES, type Obstacle } from '../browser/support/networks'
import { Wiretap } from '../browser/support/wiretap'

const RUNS = 5

/** Prints every run's milliseconds, and holds the slowest to the limit. */
async function expectEachWithin(limit: number, run: () => Promise<number>) {
  const times = []
  for (let count = 0; count < RUNS; count++) times.push(Math.round(await run()))
  console.log(`${test.info().title}: ${times.toSorted((a, b) => a - b).join(', ')} ms`)
  expect(Math.max(...times)).toBeLessThan(limit)
}

for (const obstacle of Object.keys(OBSTACLES) as Obstacle[]) {
  test(`from opening a link to having the board, with ${obstacle}`, async ({ newPerson, newProfile }) => {
    const ana = await newPerson()
    await draw(ana, 'r', [400, 200], [500, 300])
    await expectEachWithin(2000, async () => {
      const page = await (await obstruct(await newProfile(), obstacle)).newPage()
      await openBoard(page, (await linksOf(ana)).edit)
      const arrival = await page.waitForFunction(
        () =>
          window.meshboard.shapeCount() === 1 &&
          window.meshboard.status().state === 'SYNCED' &&
          performance.now(),
      )
      const time = Number(await arrival.jsonValue())
      await page.close()
      return time
    })
  })
}

test('from coming online to one’s cursor on a colleague’s screen', async ({ page, newPerson }) => {
  const tap = await Wiretap.on(page)
  const ben = await newPerson((await linksOf(await openBoard(page))).edit)
  await page.mouse.move(500, 300)
  await expectEachWithin(1000, async () => {
    await expectPeers(ben, 'direct')
    await tap.goOffline()
    await expect.poll(() => cursorsOn(ben)).toBe(0)
    const start = performance.now()
    await tap.goOnline()
    await expect.poll(() => cursorsOn(ben), { intervals: [20] }).toBe(1)
    return performance.now() - start
  })
})
