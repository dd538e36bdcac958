import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { newBoardAccess } from '../../app/core/access/keys'
import { MAX_MESSAGE_BYTES } from '../../signaling/protocol/limits'
import { pack } from '../../signaling/protocol/wire'
import { Member } from '../support/member'
import { TestServer } from '../support/server'

const server = await new TestServer().start()
afterAll(() => server.stop())

test.each([
  ['text', 'hello', 'invalid'],
  ['nothing', new Uint8Array(), 'invalid'],
  ['an unknown message', pack({ type: 'sudo' }), 'invalid'],
  ['deep nesting', new Uint8Array(200_000).fill(0x91), 'invalid'],
  ['a list that claims four billion items', Uint8Array.of(0xdd, 255, 255, 255, 255), 'invalid'],
  ['too much', new Uint8Array(MAX_MESSAGE_BYTES + 1), 'over-limit'],
])('%s closes the sender with a reason, and the room carries on', async (_, garbage, reason) => {
  const access = newBoardAccess(randomBytes)
  const [sender, other] = await Promise.all([
    new Member(server, access).join(),
    new Member(server, access).join(),
  ])

  sender.socket.send(garbage)

  expect(await other.next('left')).toMatchObject({ channel: sender.channel, reason })
  expect(await other.publish(1, randomBytes(200))).toMatchObject({ type: 'ack', sequence: 1 })
  other.socket.close()
})

test('any bytes from a stranger are refused, and leave no channel or room behind', async () => {
  const access = newBoardAccess(randomBytes)
  const types = fc.constantFrom('prove', 'join', 'renew', 'publish', 'revoke')
  const lookalike = fc.record({
    type: types,
    token: fc.uint8Array(),
    chain: fc.jsonValue(),
    cursor: fc.constant(null),
  })
  await fc.assert(
    fc.asyncProperty(fc.oneof(fc.uint8Array({ size: 'medium' }), lookalike.map(pack)), async (garbage) => {
      const stranger = new Member(server, access)
      await stranger.next('challenge')
      stranger.socket.send(garbage)
      expect(await stranger.next('closed')).toMatchObject({ reason: 'invalid' })
    }),
    { seed: 1, numRuns: 150 },
  )
  await expect.poll(() => server.metric('meshboard_channels')).toBe(0)
  expect(await server.metric('meshboard_rooms')).toBe(0)
})

test('a socket to anything but a room is not found', async () => {
  const [error] = await once(new WebSocket(`ws://127.0.0.1:${server.port}/rooms/short`), 'error')
  expect(error.message).toContain('404')
})
