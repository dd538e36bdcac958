import { expect, test } from 'vitest'
import { digestOf, draw, expectOneBoard, expectPeers, linksOf } from '../browser/support/board'
import { lanOf } from './lan'
import { findProgram, need, type Machine } from './machine'
import { gather } from './people'
import { isOnDemand } from './stopwatch'

const [SERVER, ANA, BEN, GATEWAY] = [1, 2, 3, 254].map((host) => `192.168.7.${host}`)
const SCRIPT = 'test/network/other-browser.js'

/** Chromium and another browser each draw, and end with one saved board. Gives what the other last reported. */
async function meet(visit: (machine: Machine, link: string) => { output: string }) {
  const [server, ana, ben] = lanOf([SERVER, ANA, BEN], { multicast: false, gateway: GATEWAY })
  await server.serve('--local-name', 'none')
  const [page] = (await gather(SERVER, ana)).pages
  const other = visit(ben, (await linksOf(page)).edit!)
  const seen = () => JSON.parse(other.output.match(/^\{.*\}$/gm)?.at(-1) ?? JSON.stringify(other.output))
  await expect.poll(seen, { timeout: 90_000 }).toMatchObject({ state: 'SYNCED', shapes: 2 })
  await draw(page, 'o', [600, 200], [700, 300])
  await expectOneBoard([page], 3)
  await expect.poll(seen).toMatchObject({ digest: await digestOf(page), saved: true })
  return { page, seen: seen() }
}

test('Chromium and Firefox link directly, with no multicast', { timeout: 120_000 }, async (context) => {
  need(context, 'firefox-esr')
  const { page } = await meet((machine, link) =>
    machine.node(SCRIPT, 'firefox', findProgram('firefox-esr')!, link),
  )
  await expectPeers(page, 'direct')
})

test('Chromium and WebKitGTK share a board', { timeout: 120_000 }, async (context) => {
  context.skip(!isOnDemand, 'run by “npm run network-lab”')
  need(context, 'WebKitWebDriver', 'xvfb-run')
  const { page, seen } = await meet((machine, link) =>
    machine.start(
      'xvfb-run',
      '-a',
      process.execPath,
      SCRIPT,
      'webkit',
      findProgram('WebKitWebDriver')!,
      link,
    ),
  )
  console.log(`WebKitGTK: ${JSON.stringify(seen)}`)
  await expectPeers(page, seen.hasWebRtc ? 'direct' : 'relay')
})
