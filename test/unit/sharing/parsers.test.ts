import { decode } from '@msgpack/msgpack'
import fc from 'fast-check'
import * as v from 'valibot'
import { describe, expect, test } from 'vitest'
import { readMessage } from '../../../app/core/sync/peers/peer-message'
import { FRAME_BYTES } from '../../../app/core/sync/peers/frame'
import { Pipes } from '../../../app/core/sync/peers/pipes'
import {
  readGesture,
  readPacket,
  writeGesture,
  writePacket,
} from '../../../app/core/sync/presence/presence-packet'
import { pack, unpack } from '../../../signaling/protocol/wire'
import { answerBinding } from '../../../signaling/stun'
import { FakeClock } from '../../simulation/clock'
import { damaged } from '../../support/damage'

const RUNS = { seed: 1, numRuns: 2000 }

describe('STUN', () => {
  const sender = { address: '255.0.2.255', port: 65535 }
  const request = (attributes: string) =>
    Buffer.from(
      `0001${(attributes.length / 2).toString(16).padStart(4, '0')}2112a442${'ab'.repeat(12)}${attributes}`,
      'hex',
    )
  const SOFTWARE = '8022000361626300'
  const CHANGE_REQUEST = '0003000400000006'

  test('an optional attribute is passed over, a required one gets error 420, and a cut one nothing', () => {
    expect(answerBinding(request(SOFTWARE), sender)).toEqual(answerBinding(request(''), sender))
    expect(answerBinding(request(SOFTWARE + CHANGE_REQUEST), sender)!.toString('hex')).toBe(
      `011100102112a442${'ab'.repeat(12)}0009000400000414000a000200030000`,
    )
    for (const cut of ['80', '80220008616263', '80220003616263'])
      expect(answerBinding(request(cut), sender)).toBeNull()
  })

  test('no packet throws, gets an answer much larger than itself, or one that would be answered in turn', () => {
    const packets = fc.oneof(
      damaged(request(SOFTWARE + CHANGE_REQUEST)).map((bytes) => Buffer.from(bytes)),
      fc.uint8Array({ max: 4 }).map((bytes) => request(Buffer.from(bytes).toString('hex'))),
    )
    const property = fc.property(packets, (packet) => {
      const answer = answerBinding(packet, sender)
      return !answer || (answer.length <= packet.length + 12 && !answerBinding(answer, sender))
    })
    fc.assert(property, RUNS)
  })
})

describe('chunks', () => {
  function pipe(maxBytes = Infinity) {
    const [frames, messages, clock] = [[], [], new FakeClock()]
    const end = new Pipes({ clock, random: () => Uint8Array.of(0, 0, 0, 1) }).to('peer')
    end.attach({
      route: () => 'direct',
      frame: (data) => frames.push(data),
      message: (data) => messages.push(data),
      progress() {},
      maxBytes: () => maxBytes,
    })
    return { end, frames, messages, clock }
  }
  const large = Uint8Array.from({ length: FRAME_BYTES * 2.5 }, (_, at) => at % 251)
  const sender = pipe()
  sender.end.send(large)
  const edge = fc.constantFrom(
    0,
    1,
    FRAME_BYTES,
    FRAME_BYTES + 1,
    FRAME_BYTES * 2,
    large.length,
    -1,
    0.5,
    2 ** 40,
  )
  const frame = fc.oneof(
    fc.uint8Array(),
    fc.constantFrom(...sender.frames),
    damaged(sender.frames[2], 40),
    fc
      .record({
        kind: fc.constantFrom('part', 'got', 'refused'),
        id: fc.nat(2),
        from: edge,
        through: edge,
        at: edge,
        of: edge,
        data: fc.constantFrom(0, 1, FRAME_BYTES).map((length) => new Uint8Array(length)),
      })
      .map(pack),
  )

  test('after any frames, no more has come out than went in, and a true message still arrives whole', () => {
    const property = fc.property(fc.array(frame), (frames) => {
      const { end, messages } = pipe()
      end.send(large)
      for (const data of frames) end.receive(data)
      const sizeOf = (all) => all.reduce((sum, { length }) => sum + length, 0)
      expect(sizeOf(messages)).toBeLessThanOrEqual(sizeOf(frames))
      for (const data of sender.frames) end.receive(pack({ ...decode(data), id: 2 ** 33 }))
      expect(Buffer.compare(messages.at(-1), large)).toBe(0)
    })
    fc.assert(property, RUNS)
  })

  test('a message larger than is wanted is not collected', () => {
    const { end, messages } = pipe(large.length - 1)
    for (const data of sender.frames) end.receive(data)
    expect(messages).toEqual([])
  })

  test('receipts that say nothing new do not keep a transfer alive', () => {
    const { end, clock } = pipe()
    end.send(large)
    for (let second = 0; second < 302; second++) {
      end.receive(pack({ kind: 'got', id: 1, at: 0, through: 1 }))
      clock.advance(1000)
    }
    expect(end.isBusy).toBe(false)
  })

  test('a sender whose receiver has lost the beginning is told, and stops', () => {
    const [from, to] = [pipe(), pipe()]
    from.end.send(large)
    from.end.receive(pack({ kind: 'got', id: 1, at: 0, through: FRAME_BYTES }))
    from.end.resume()
    to.end.receive(from.frames.at(-1))
    from.end.receive(to.frames[0])
    expect([from.end.isBusy, to.end.arrivedShare]).toEqual([false, null])
  })

  test('no bytes make the message reader throw', () => {
    const ask = pack({ type: 'ask', have: { snapshot: Uint8Array.of(0, 0) }, others: ['abc'] })
    expect(readMessage(ask)?.type).toBe('ask')
    fc.assert(
      fc.property(fc.oneof(fc.uint8Array(), damaged(ask)), (data) => void readMessage(data)),
      RUNS,
    )
  })
})

describe('presence', () => {
  const samples = Array.from({ length: 9 }, (_, x) => ({ x, y: x * x, pressure: 0.5 }))
  const pen = { type: 'pen', stroke: 'red', strokeWidth: 2, opacity: 1, fixedWidth: false, zoom: 1 } as const
  const parts = {
    number: 1,
    profile: { name: 'Ana', color: 'blue' },
    holding: { digest: '0f'.repeat(16), isSaved: true, hasBoard: false, isNewcomer: true },
    cursor: { x: 1.5, y: 2.5 },
    view: { minX: 0.5, minY: 0.5, maxX: 9.5, maxY: 9.5 },
    selection: ['a'],
    gesture: writeGesture({ kind: 'ink', ink: { ...pen, id: 'ink', samples } }, null),
  }
  const numbersIn = (value) =>
    typeof value === 'number'
      ? [value]
      : value && typeof value === 'object'
        ? Object.values(value).flatMap(numbersIn)
        : []

  test('a packet arrives as it was, and a part that has ended differs from one that is left out', () => {
    for (const packet of [parts, { number: 2, cursor: null }, { number: 3, only: true, greeting: 'reply' }])
      expect(readPacket(writePacket(packet))).toEqual(packet)
  })

  test('whatever is taken from a damaged packet has only finite numbers', () => {
    const wire = unpack(v.array(v.unknown()), writePacket(parts))
    const swapped = fc
      .tuple(fc.nat(wire.length - 1), fc.anything())
      .map(([at, value]) => pack(wire.with(at, value)))
    let taken = 0
    const property = fc.property(fc.oneof(damaged(writePacket(parts)), swapped), (data) => {
      const packet = readPacket(data)
      if (!packet) return
      taken++
      const followed = readGesture(packet.gesture ?? null, { gesture: null, reached: 0 })
      expect(numbersIn([packet, followed]).every(Number.isFinite)).toBe(true)
    })
    fc.assert(property, RUNS)
    expect(taken).toBeGreaterThan(100)
  })
})
