import { randomBytes } from 'node:crypto'
import { expect, test } from 'vitest'
import { newBoardAccess } from '../../app/core/access/keys'
import { JoinCodeHost } from '../../app/core/sync/join-code/host'
import { RATES } from '../../signaling/guard/limits'
import { Member } from '../support/member'
import { joinCodePorts, knockAndWait } from './node-ports'
import { closing, rawSocket, rawStream } from './raw'
import { serve } from './serve'

const ROOM = `/rooms/${'r'.repeat(22)}`
const onLinux = process.platform === 'linux'

async function statusesOf(server, callers) {
  const statuses = []
  for (const caller of callers) statuses.push((await rawSocket(server, ROOM, caller)).status)
  return statuses
}

test('behind a proxy each visitor has a limit of its own, which a made-up header, a port or an IPv6 suffix does not escape', async () => {
  const server = await serve('--max-per-address 2')
  const from = (...addresses) =>
    statusesOf(
      server,
      addresses.map((forwardedFor) => ({ forwardedFor })),
    )

  expect(
    await from(
      '203.0.113.1',
      '198.51.100.7, 203.0.113.1',
      '203.0.113.1:5000',
      '::ffff:203.0.113.1',
      '203.0.113.2',
    ),
  ).toEqual([101, 101, 429, 429, 101])
  expect(await from('2001:db8::1', '2001:db8::2', '[2001:db8::3]:5000', '2001:db8:0:1::1')).toEqual([
    101, 101, 429, 101,
  ])
  expect(await from('', '', '', 'nonsense')).toEqual([101, 101, 101, 101])
  expect(await server.metric('meshboard_refusals_total{limit="address"}')).toBe(3)
})

test('a caller that is not a trusted proxy cannot name another address, and its place is free once it leaves', async () => {
  const server = await serve('--max-per-address 1 --trust-proxy none')
  const first = await rawSocket(server, ROOM, { forwardedFor: '203.0.113.1' })
  expect(await statusesOf(server, [{ forwardedFor: '203.0.113.2' }])).toEqual([429])
  first.stream.destroy()
  await expect.poll(() => statusesOf(server, [{}])).toEqual([101])
})

test.runIf(onLinux)(
  'silent connections from one address are limited too, and others still get in',
  async () => {
    const server = await serve('--max-per-address 1 --trust-proxy none')
    for (let count = 0; count < 64; count++) await rawStream(server, '127.0.0.2')
    await closing(await rawStream(server, '127.0.0.2'))
    expect(await server.metric('meshboard_refusals_total{limit="streams"}')).toBe(1)
  },
)

test('a full server turns away new rooms and then new connections, and serves those that it has', async () => {
  const server = await serve('--max-rooms 1 --max-connections 2')
  const access = newBoardAccess(randomBytes)
  const ana = await new Member(server, access).join()
  const late = new Member(server, newBoardAccess(randomBytes))
  void late.join()
  expect(await late.next('closed')).toMatchObject({ reason: 'busy' })
  await expect.poll(() => server.metric('meshboard_channels')).toBe(1)

  await new Member(server, access).join()

  expect(await statusesOf(server, [{}])).toEqual([503])
  expect(await ana.publish(1, randomBytes(9))).toMatchObject({ type: 'ack' })
})

test('guessing join codes shuts out one visitor behind a proxy, and not the others', async () => {
  const server = await serve()
  const guess = (address, code) =>
    knockAndWait(joinCodePorts(server, { 'x-forwarded-for': address }), `${100_000 + code}`)
  const answers = await Promise.all(Array.from({ length: 130 }, (_, code) => guess('203.0.113.1', code)))
  expect(answers.filter(({ trouble }) => trouble === 'unknown').length).toBeGreaterThanOrEqual(
    RATES.guessesPerAddress.burst,
  )
  expect(answers).toContainEqual({ name: 'ended', trouble: 'guessing' })
  expect(await guess('203.0.113.2', 0)).toMatchObject({ trouble: 'unknown' })
})

test('with an access code, a stranger can neither open a room nor hold a join code', async () => {
  const server = await serve('', { MESHBOARD_ACCESS_CODE: 'sesame' })
  const access = newBoardAccess(randomBytes)
  const stranger = new Member(server, access)
  void stranger.join()
  const host = new JoinCodeHost(joinCodePorts(server), () => access)
  host.open()
  expect(await stranger.next('closed')).toMatchObject({ reason: 'locked' })
  await expect.poll(() => host.state.get()).toEqual({ name: 'closed', trouble: 'locked' })
  expect(server.output).not.toContain('sesame')
})
