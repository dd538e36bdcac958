import { expect, test } from 'vitest'
import { digestOf, draw, expectOneBoard, expectPeers, linksOf } from '../browser/support/board'
import { lanOf } from './lan'
import { findProgram, need } from './machine'
import { gather } from './people'

const [SERVER, ANA, BEN, GATEWAY] = [1, 2, 3, 254].map((host) => `192.168.7.${host}`)
const SCRIPT = 'test/network/visit-in-firefox.js'

test('Chromium and Firefox link directly, with no multicast', { timeout: 120_000 }, async (context) => {
  need(context, 'firefox-esr')
  const [server, ana, ben] = lanOf([SERVER, ANA, BEN], { multicast: false, gateway: GATEWAY })
  await server.serve('--local-name', 'none')
  const [page] = (await gather(SERVER, ana)).pages
  const other = ben.node(SCRIPT, findProgram('firefox-esr')!, (await linksOf(page)).edit!)
  const seen = () => JSON.parse(other.output.match(/^\{.*\}$/gm)?.at(-1) ?? JSON.stringify(other.output))
  await expect.poll(seen, { timeout: 90_000 }).toMatchObject({ state: 'SYNCED', shapes: 2 })
  await draw(page, 'o', [600, 200], [700, 300])
  await expectOneBoard([page], 3)
  await expect.poll(seen).toMatchObject({ digest: await digestOf(page), saved: true })
  await expectPeers(page, 'direct')
})
