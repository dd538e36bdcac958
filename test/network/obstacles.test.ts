import { expect, test } from 'vitest'
import { expectPeers } from '../browser/support/board'
import { Lan } from './lan'
import { need } from './machine'
import { expectEditsToCross, gather, relayedBy } from './people'
import { noteTime, RUNS } from './stopwatch'

const [SERVER, ANA, BEN, CY, GATEWAY] = [1, 2, 3, 4, 254].map((host) => `192.168.7.${host}`)

function lanWith(gateway?: string) {
  const lan = new Lan({ multicast: false, gateway })
  const [server, ana, ben] = [SERVER, ANA, BEN].map((address) => lan.plug(address))
  return { lan, server, ana, ben }
}

test('with no internet and no multicast, the server’s STUN gives a direct link', RUNS, async (context) => {
  need(context, 'turnutils_stunclient')
  const { server, ana, ben } = lanWith(GATEWAY)
  await server.serve('--local-name', 'none')
  expect(ana.call('turnutils_stunclient', '-p', '4444', SERVER)).toContain(`UDP reflexive addr: ${ANA}:`)
  const { pages, milliseconds } = await gather(SERVER, ana, ben)
  noteTime('No internet, no multicast: from opening the link to having the board', milliseconds)
  await expectPeers(pages[1], 'direct')
  const relayed = relayedBy(server)
  await expectEditsToCross(pages)
  expect(relayedBy(server)).toBe(relayed)
})

test.for([
  ['Wi-Fi client isolation', GATEWAY],
  ['UDP blocked', GATEWAY],
  ['no gateway, and UDP blocked', undefined],
])('with %s, the relay takes over', RUNS, async ([obstacle, gateway], context) => {
  need(context, 'nft')
  const { lan, server, ana, ben } = lanWith(gateway)
  if (obstacle === 'Wi-Fi client isolation') lan.isolate(ana, ben)
  else for (const machine of [server, ana, ben]) machine.drop('meta l4proto udp')
  await server.serve('--local-name', 'none')
  const { pages, milliseconds } = await gather(SERVER, ana, ben)
  noteTime(`With ${obstacle}: from opening the link to having the board`, milliseconds)
  await expectEditsToCross(pages)
  for (const page of pages) await expectPeers(page, 'relay')
})

test('Ana reaches Ben and Ben reaches Cy, but Ana not Cy: one digest, even with no relay', async (context) => {
  need(context)
  const { lan, server, ana, ben } = lanWith(GATEWAY)
  const cy = lan.plug(CY)
  lan.isolate(ana, cy)
  const unrelayed = await server.serve('--local-name', 'none', '--relay', 'never')
  const { pages } = await gather(SERVER, ben, ana, cy)
  await expectEditsToCross(pages)
  await expectPeers(pages[0], 'direct', 'direct')
  await expectPeers(pages[1], 'direct')

  unrelayed.stop()
  await unrelayed.exited
  await server.serve('--local-name', 'none')
  await expectPeers(pages[1], 'direct', 'relay')
  await expectEditsToCross(pages)
})
