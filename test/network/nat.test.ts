import { join } from 'node:path'
import { expect, test, type TestContext } from 'vitest'
import { expectPeers } from '../browser/support/board'
import { Lan } from './lan'
import { need } from './machine'
import { expectEditsToCross, gather, relayedBy, timeEditsCrossing, untilPath } from './people'
import { noteTime, RUNS } from './stopwatch'

const [SERVER, TURN, GATEWAY] = [1, 2, 254].map((host) => `203.0.113.${host}`)

function twoHomes(context: TestContext, nat: 'easy' | 'strict') {
  need(context, 'nft')
  // Nothing answers at the gateway, so what has no route is lost without a word, as on the internet.
  const internet = new Lan({ gateway: GATEWAY })
  const homes = [1, 2].map((home) => internet.plugHome(`203.0.113.1${home}`, `192.168.${home}`, nat))
  return {
    internet,
    server: internet.plug(SERVER),
    homes: homes.map(({ machine }) => machine),
    router: homes[1].router,
  }
}

test.for([
  ['easy', 'direct'],
  ['strict', 'relay'],
] as const)(
  'behind two %s NATs the path is %s, before and after one’s address changes',
  RUNS,
  async ([nat, path], context) => {
    const { server, homes, router } = twoHomes(context, nat)
    await server.serve('--local-name', 'none')
    const { pages, milliseconds } = await gather(SERVER, ...homes)
    noteTime(`Two ${nat} NATs: from opening the link to having the board`, milliseconds)
    for (const page of pages) await expectPeers(page, path)
    await expectEditsToCross(pages)

    // The browser behind it is told nothing.
    router.takeAddress('203.0.113.99', GATEWAY)
    await timeEditsCrossing(`Two ${nat} NATs: from a change of public address to edits’ crossing`, pages)
    for (const page of pages) await untilPath(page, path)
  },
)

test('two strict NATs link through coturn, with credentials that expire', RUNS, async (context) => {
  need(context, 'turnserver')
  const { internet, server, homes } = twoHomes(context, 'strict')
  const [host, secret] = [internet.plug(TURN), 'known-to-both-servers']
  const coturn = host.start(
    ...`turnserver -n -v --no-cli --no-tls --no-dtls --log-file stdout --realm lab --listening-ip ${TURN}`.split(
      ' ',
    ),
    ...['--use-auth-secret', '--static-auth-secret', secret],
    ...['--pidfile', join(host.folder, 'pid'), '--db', join(host.folder, 'db')],
  )
  await expect.poll(() => coturn.output).toContain('UDP listener opened')
  await server.serve('--local-name', 'none', '--ice-server', `turn:${TURN}:3478`, '--turn-secret', secret)
  const { pages, milliseconds } = await gather(SERVER, ...homes)
  noteTime('Two strict NATs and coturn: from opening the link to having the board', milliseconds)
  for (const page of pages) await expectPeers(page, 'direct')
  const relayed = relayedBy(server)
  await expectEditsToCross(pages)
  expect(relayedBy(server)).toBe(relayed)

  const expiry = Number(/user <(\d+)>: incoming packet ALLOCATE processed, success/.exec(coturn.output)?.[1])
  expect(expiry - Date.now() / 1000).toBeGreaterThan(0)
  expect(expiry - Date.now() / 1000).toBeLessThanOrEqual(3600)
})
