import { decode } from '@msgpack/msgpack'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { WATCH_LIMITS } from '../../../signaling/protocol/watch'
import { pack } from '../../../signaling/protocol/wire'
import { Watches } from '../../../signaling/watch/watches'
import { FakeClock } from '../../simulation/clock'

const tagNumbered = (number) => String(number).padStart(16, '0')
const [TAG, OLD, NEW] = [tagNumbered(1), 'old-mark', 'new-mark']

function setUp() {
  const clock = new FakeClock()
  const watches = new Watches(clock, true)
  function connect(address?) {
    const client = { heard: [], isClosed: false }
    const close = () => (client.isClosed = true)
    const socket = {
      send: (data) => client.heard.push(decode(data)),
      backlog: () => 0,
      close,
      destroy: close,
    }
    const watcher = watches.connect(socket, { address })
    function report(...boards) {
      watcher.receive(pack({ type: 'report', boards }))
      clock.advance(50)
    }
    return Object.assign(client, { watcher, report, lastCall: () => client.heard.at(-1).calls[0] })
  }
  return { clock, connect }
}

test('a watcher hears who differs while they are there, and the latest mark after they have gone', () => {
  const { clock, connect } = setUp()
  const [ann, ben] = [connect(), connect()]
  ann.report([TAG, OLD, 'away', false])
  expect(ann.lastCall()).toEqual({ tag: TAG, latest: null, others: [] })
  ben.report([TAG, NEW, 'present', true])
  expect(ann.lastCall()).toEqual({
    tag: TAG,
    latest: NEW,
    others: [{ mark: NEW, place: 'present' }],
    isInUse: true,
  })
  ben.watcher.socketClosed()
  clock.advance(50)
  expect(ann.lastCall()).toEqual({ tag: TAG, latest: NEW, others: [] })
})

test('the more watchers share an address, the longer each is told to pause', () => {
  const { connect } = setUp()
  const pauses = ['a', 'a', 'a', 'b'].map((address) => connect(address).heard[0].pause)
  expect(pauses).toEqual([40, 80, 120, 40])
})

test('too many boards, too many reports or silence close a watcher and free its memory', () => {
  const { clock, connect } = setUp()
  const { boards, boardsPerMessage } = WATCH_LIMITS
  const batch = (from) =>
    Array.from({ length: boardsPerMessage }, (_, index) => [tagNumbered(from + index), OLD, 'away', true])
  const [greedy, restless, silent] = [connect(), connect(), connect()]
  for (let from = 0; from < boards; from += boardsPerMessage) greedy.report(...batch(from))
  expect(greedy.isClosed).toBe(false)
  greedy.report([tagNumbered(boards), OLD, 'away', false])
  for (let times = 0; times < 25; times++) restless.report(...batch(0))
  silent.report(...batch(0))
  expect([greedy, restless, silent].map(({ isClosed }) => isClosed)).toEqual([true, true, false])
  clock.advance(30_000)
  for (const { isClosed, watcher } of [greedy, restless, silent])
    expect([isClosed, watcher.heldBytes]).toEqual([true, 0])
})

test('a message that is no request closes its watcher', () => {
  const malformed = fc
    .array(fc.jsonValue(), { minLength: 1 })
    .map((boards) => pack({ type: 'report', boards }))
  fc.assert(
    fc.property(fc.oneof(fc.uint8Array(), malformed), (data) => {
      const client = setUp().connect()
      client.watcher.receive(data)
      expect(client.isClosed).toBe(true)
    }),
    { seed: 1 },
  )
})
