import { describe, expect, test } from 'vitest'
import { useSignatureScheme } from '../../signaling/protocol/signature'
import { quickScheme } from './quick-signature'
import { World } from './world'

useSignatureScheme(quickScheme)

const BOARD_BYTES = 1_500_000
const megabits = (count) => (count * 1e6) / 8

/** Guests who wait on a link, and a host who then arrives with a large board on a slow line. The server has no space for it. */
async function classroom(count, hasWebRtc, bytesPerSecond) {
  const world = new World({ maxLingerMb: 1 })
  for (let guest = 0; guest < count; guest++) await world.join(`guest${guest}`, 'editor', { hasWebRtc })
  const guests = [...world.members]
  await world.settle()
  world.network.limit('host', { up: bytesPerSecond })
  const host = await world.join('host', 'owner')
  host.shapes.set('board', new Uint8Array(BOARD_BYTES))
  return { world, host, guests, sent: () => world.network.sentBy.get('host') }
}

test.each([
  [20, 3, false],
  [30, 5, false],
  [10, 3, true],
  [8, 0.5, false],
])(
  '%i guests all get a board over %d Mbit/s, each once, and see it coming (WebRTC: %s)',
  async (count, rate, hasWebRtc) => {
    const { world, guests, sent } = await classroom(count, hasWebRtc, megabits(rate))
    const lineSeconds = (count * BOARD_BYTES) / megabits(rate)
    const waiting = () => guests.filter(({ shapes }) => shapes.size === 0)
    const shown = new Map()
    for (let seconds = 0; seconds < lineSeconds * 1.1; seconds += 8) {
      await world.pass(8000)
      for (const { status, name } of waiting()) {
        expect(status).toMatchObject({ state: 'HANDSHAKING', hasBoard: false, copiesElsewhere: 0 })
        expect(status.download).toBeGreaterThan(shown.get(name) ?? 0)
        shown.set(name, status.download)
      }
    }
    expect(waiting().length).toBe(0)
    expect(sent()).toBeLessThan(count * BOARD_BYTES * 1.05)
    await world.settle()
    expect(guests.filter(({ status }) => !status.hasBoard || status.download !== null).length).toBe(0)
  },
  60_000,
)

test('the host’s strokes reach the class while its line is full', async () => {
  const { world, host, guests } = await classroom(20, false, megabits(3))
  await world.pass(20_000)
  const [first] = guests.filter(({ status }) => status.hasBoard)
  host.shapes.set('stroke', 1)
  await world.pass(1500)
  expect(first.shapes.has('stroke')).toBe(true)
})

test('a guest who sleeps and one on a very slow line hold up nobody else', async () => {
  const { world, guests } = await classroom(5, false, megabits(10))
  const [asleep, slow, ...others] = guests
  world.network.limit(slow.name, { down: megabits(0.1) })
  await world.pass(300)
  asleep.machine.sleep()
  await world.pass(6000)
  expect(others.map(({ shapes }) => shapes.size)).toEqual([1, 1, 1])
  asleep.machine.wake()
  await world.settle(guests, 150_000)
})

describe.each([true, false])('a transfer goes on where it broke (WebRTC: %s)', (hasWebRtc) => {
  test.each([
    ['the guest’s socket drops', (_, guest) => guest.socket.end()],
    ['the host’s socket drops', (_, __, host) => host.socket.end()],
    ['the server restarts', (world) => (world.stopServer('crash'), world.startServer())],
    ['the direct link drops', (world) => [...world.network.links].forEach((link) => link.drop())],
    ['the direct link goes quiet', (world) => world.network.cut('host', 'guest0')],
    [
      'the guest is away for a minute',
      async (world, guest) => (guest.machine.sleep(), await world.pass(60_000), guest.machine.wake()),
    ],
  ])('when %s', async (_, interrupt) => {
    const { world, host, guests, sent } = await classroom(1, hasWebRtc, megabits(1))
    const [guest] = guests
    await world.until(() => sent() > BOARD_BYTES * 0.7, 20_000)
    await interrupt(world, guest, host)
    host.shapes.set('meanwhile', 1)
    await world.settle()
    expect([guest.shapes.size, guest.status.dropped]).toEqual([2, 0])
    expect(sent()).toBeLessThan(BOARD_BYTES * 1.2)
  })
})
