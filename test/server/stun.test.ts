import { createSocket } from 'node:dgram'
import { once } from 'node:events'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { answerBinding } from '../../signaling/stun'
import { TestServer } from '../support/server'
import { serve } from './serve'

const TRANSACTION = 'b7e7a701bc34d686fa87dfae'
const REQUEST = Buffer.from(`000100002112a442${TRANSACTION}`, 'hex')

async function udpSocket() {
  const socket = createSocket('udp4').bind(0, '127.0.0.1')
  onTestFinished(() => void socket.close())
  await once(socket, 'listening')
  return socket
}

test('an address is encoded as in the sample of RFC 5769, section 2.2', () => {
  expect(answerBinding(REQUEST, { address: '192.0.2.1', port: 32853 })!.toString('hex')).toBe(
    `0101000c2112a442${TRANSACTION}002000080001a147e112a643`,
  )
})

test('nothing but a whole binding request is answered', () => {
  const sender = { address: '127.0.0.1', port: 9 }
  fc.assert(
    fc.property(
      fc.nat(7),
      fc.integer({ min: 1, max: 255 }),
      fc.uint8Array({ minLength: 1 }),
      (at, flip, tail) => {
        const changed = Buffer.from(REQUEST)
        changed[at] ^= flip
        for (const packet of [
          changed,
          REQUEST.subarray(0, at),
          Buffer.concat([REQUEST, tail]),
          Buffer.from(tail),
        ])
          expect(answerBinding(packet, sender)).toBeNull()
      },
    ),
    { seed: 1 },
  )
})

test('the server answers on its own port number, after garbage too', async () => {
  const [server, socket] = await Promise.all([serve(), udpSocket()])
  for (const packet of [Buffer.alloc(0), Buffer.from('garbage'), REQUEST])
    socket.send(packet, server.port, '127.0.0.1')
  const [answer] = await once(socket, 'message')
  expect(answer).toEqual(answerBinding(REQUEST, socket.address()))
})

test('with its UDP port taken, the server says so and still serves', async () => {
  const server = new TestServer()
  server.port = (await udpSocket()).address().port
  await server.start()
  expect((await fetch(`${server.localUrl}healthz`)).status).toBe(200)
  expect(await server.stop()).toBe(0)
  expect(server.log).toMatchObject([{ level: 'warn', event: 'stun_unavailable' }])
})
