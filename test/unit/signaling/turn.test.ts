import { createHmac } from 'node:crypto'
import { decode } from '@msgpack/msgpack'
import { expect, test } from 'vitest'
import { withCredentials } from '../../../signaling/turn'
import { World } from '../../simulation/world'

const MINUTE = 60_000

test('only a TURN address without a password gets one, which lasts 40 to 60 minutes', () => {
  const kept = ['stun:board.test:1', 'turn:ana:secret@board.test:2']
  const now = 1_800_000_123_000
  const [minted, ...others] = withCredentials(['turns:board.test:3?transport=tcp', ...kept], 'shared', now)

  const [, user, password] = /^turns:(\d+):(.+)@board\.test:3\?transport=tcp$/.exec(minted)!
  expect(password).toBe(createHmac('sha1', 'shared').update(user).digest('base64'))
  expect(Number(user) * 1000 - now).toBeGreaterThan(40 * MINUTE)
  expect(Number(user) * 1000 - now).toBeLessThanOrEqual(60 * MINUTE)
  expect(others).toEqual(kept)
})

test('a member is sent new credentials as they change, even on a lease that never expires', async () => {
  const iceServers = () => withCredentials(['turn:board.test:3'], 'shared', world.clock.now())
  const world = new World({ leaseSeconds: 0, iceServers })
  const heard = []
  const openSocket = world.network.openSocket.bind(world.network)
  world.network.openSocket = (name, machine, room, events) =>
    openSocket(name, machine, room, {
      ...events,
      message: (data) => (heard.push(decode(data)), events.message(data)),
    })
  await world.join('Kiosk')

  await world.pass(50 * MINUTE)

  const lists = heard.flatMap((message) => message.iceServers ?? [])
  expect(new Set(lists).size).toBe(3)
  expect(lists).toHaveLength(3)
  expect(lists.at(-1)).toBe(iceServers()[0])
})
