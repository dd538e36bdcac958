import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { IDLE } from '../../app/core/board/activity'
import { World } from './world'

const pathsOf = (member) => member.status.peers.map(({ path }) => path)

test.each([
  ['inside', 256, { entries: 8 }],
  ['outside', 3, { entries: 3 }],
])(
  'A wakes at 410 with an expired lease, publishes before its repair, and gets 419: cursor %s the window',
  async (_, entries, replay) => {
    const world = new World({ relay: 'always', leaseSeconds: 20, logWindow: { entries, bytes: 2 ** 20 } })
    // The log is written only while it has a reader, so a third member stays awake.
    const [a, b] = [await world.join('A', 'owner'), await world.join('B'), await world.join('C', 'viewer')]
    await world.settle()
    const commit = async (from, to) => {
      for (let sequence = from; sequence <= to; sequence++) {
        b.shapes.set(`b${sequence}`, 1)
        await world.pass(60)
      }
    }
    await commit(1, 410)
    expect(a.session.room.relay.cursor.sequence).toBe(410)
    a.machine.sleep()
    await world.pass(40_000)
    await commit(411, 418)

    a.machine.wake()
    a.shapes.set('a', 1)
    expect(a.shapes.has('b411')).toBe(false)
    await world.settle()

    expect(world.logged('accepted').at(-1)).toMatchObject({
      subject: a.device.subject,
      operation: 1,
      sequence: 419,
    })
    expect(a.status.lastReceipt).toEqual({ operation: 1, sequence: 419 })
    expect(world.logged('replayed')).toMatchObject([replay])
    expect([a.shapes.size, b.shapes.size, a.session.room.relay.cursor.sequence]).toEqual([419, 419, 419])
  },
)

test('the server carries nothing while every pair is direct', async () => {
  const world = new World()
  const members = await world.joinAll('ana', 'ben', 'cy')
  for (const member of members) member.shapes.set(member.name, 1)
  await world.settle()
  for (const member of members) member.session.setActivity({ ...IDLE, cursor: { x: 1, y: 1 } })
  await world.pass(60_000)
  expect([members[0].shapes.size, world.relayedBytes]).toEqual([3, 0])
})

test('a pair whose link goes quiet is relayed within 5 s, and direct again once it heals, without loss', async () => {
  const world = new World()
  const [ana, ben] = [await world.join('ana'), await world.join('ben')]
  await world.settle()
  world.network.cut('ana', 'ben')
  ana.shapes.set('into the void', 1)
  await world.pass(5000)
  expect(ben.status.peers).toMatchObject([{ path: 'relay', obstacle: 'silent' }])
  expect(ben.shapes.size).toBe(1)
  await world.pass(60_000)
  world.network.mend()
  await world.pass(60_000)
  expect([pathsOf(ana), pathsOf(ben)]).toEqual([['direct'], ['direct']])
})

test.each([
  ['has no WebRTC', false, 200],
  ['has links that never connect', true, 1200],
])(
  'a newcomer who %s gets the board through the relay with no needless wait',
  async (_, hasWebRtc, limit) => {
    const world = new World()
    world.network.cut('ana', 'newcomer')
    const ana = await world.join('ana')
    ana.shapes.set('first', 1)
    await world.settle()
    const newcomer = await world.join('newcomer', 'editor', { hasWebRtc })
    await world.pass(limit)
    expect([newcomer.status.state, newcomer.shapes.size, pathsOf(newcomer)]).toEqual(['SYNCED', 1, ['relay']])
  },
)

test('a gap in the log is noticed and filled by a replay', async () => {
  const world = new World({ relay: 'always' })
  const [ana, ben] = [await world.join('ana'), await world.join('ben')]
  await world.settle()
  const { socket } = [...world.gateway.channels].find(
    (channel) => channel.claims.subject === ben.device.subject,
  )
  const { send } = socket
  socket.send = () => (socket.send = send)
  ana.shapes.set('lost on the way', 1)
  ana.shapes.set('next', 1)
  await world.pass(100)
  expect([world.logged('gap').length, ben.shapes.size, ben.session.room.relay.cursor.sequence]).toEqual([
    1, 2, 2,
  ])
})

test('with the relay always on, nobody makes a peer connection', async () => {
  const world = new World({ relay: 'always' })
  const [ana] = [await world.join('ana'), await world.join('ben')]
  await world.settle()
  expect(world.network.links.size).toBe(0)
  expect(ana.status.peers).toMatchObject([{ path: 'relay', obstacle: 'policy' }])
})

test('with no relay, two who cannot link are unreachable, and agree through a third', async () => {
  const world = new World({ relay: 'never' })
  world.network.cut('ana', 'cy')
  const [ana, , cy] = await world.joinAll('ana', 'ben', 'cy')
  await world.settle()
  ana.shapes.set('roundabout', 1)
  await world.settle()
  expect([pathsOf(ana).sort(), cy.shapes.size, world.relayedBytes]).toEqual([['direct', 'unreachable'], 1, 0])
})

test('past twelve members, newcomers use the relay', async () => {
  const world = new World()
  for (let person = 0; person < 12; person++) await world.join(`person${person}`)
  await world.settle()
  const late = await world.join('late')
  await world.settle()
  expect(new Set(late.status.peers.map(({ obstacle }) => obstacle))).toEqual(new Set(['crowded']))
})

test.each([
  [0, 1000, 0],
  [5, 1000, 2],
  [5, 301_000, 0],
])(
  'holding for %i minutes, a newcomer %i ms after the author left gets %i shapes',
  async (lingerMinutes, wait, shapes) => {
    const world = new World({ lingerMinutes })
    const author = await world.join('author', 'owner')
    author.shapes.set('before connecting', 1)
    author.opened.sharing.share().catch(() => {})
    await world.pass(1000)
    author.shapes.set('while connected', 1)
    author.opened.sharing.stop()
    await world.pass(wait)
    expect(world.gateway.roomCount).toBe(0)
    const reader = await world.join('reader', 'viewer')
    await world.settle([reader])
    expect([reader.shapes.size, reader.status.hasBoard]).toEqual([shapes, shapes > 0])
  },
)

test.each([true, false])(
  'a viewer hands the board on to an editor after a reload (WebRTC: %s)',
  async (hasWebRtc) => {
    const world = new World()
    const [author, kiosk] = [await world.join('author', 'owner'), await world.join('kiosk', 'viewer')]
    await world.settle()
    for (let stroke = 0; stroke < 320; stroke++) author.shapes.set(`stroke${stroke}`, 1)
    author.shapes.delete('stroke0')
    await world.pass(5000)
    author.membership.stop()
    await kiosk.reload()
    const newcomer = await world.join('newcomer', 'editor', { hasWebRtc })
    await world.settle([kiosk, newcomer])
    expect(newcomer.shapes.size).toBe(319)
    // One in place of all that it was given, since none outweighed the rest.
    expect(kiosk.envelopeStoreFor(world.access.room).envelopes).toHaveLength(1)
  },
)

test.each([true, false])(
  'a 6 MB board comes once, and small edits pass it (WebRTC: %s)',
  async (hasWebRtc) => {
    const world = new World()
    const members = await world.joinAll('ana', 'ben', 'cy')
    members[0].shapes.set('large', new Uint8Array(6_000_000))
    await world.settle()
    const before = world.network.carried
    // Slow enough for every link to be up before the board is.
    world.network.faults.delay = 60
    const newcomer = await world.join('newcomer', 'editor', { hasWebRtc })
    const isUnderWay = () =>
      world.network.carried - before > 500_000 && !pathsOf(members[1]).includes('connecting')
    await world.until(isUnderWay, 5000, 1)
    members[1].doc.getMap('notes').set('small', 1)
    await world.until(() => newcomer.doc.getMap('notes').has('small'), 5000, 1)
    expect([newcomer.shapes.has('large'), newcomer.status.state]).toEqual([false, 'HANDSHAKING'])
    await world.settle()
    expect(world.network.carried - before).toBeLessThan(6_500_000)
  },
)

test('a board too large to hold is counted, is not sealed again and again, and still reaches a newcomer', async () => {
  const world = new World({ relay: 'always', lingerMinutes: 5, maxLingerMb: 1 })
  const ana = await world.join('ana', 'owner')
  ana.shapes.set('large', new Uint8Array(1_500_000))
  const newcomer = await world.join('newcomer', 'viewer')
  await world.settle()
  expect(newcomer.shapes.size).toBe(1)
  const drawFor = async (minutes) => {
    for (let stroke = 0; stroke < minutes * 10; stroke++) {
      ana.shapes.set('stroke', stroke)
      await world.pass(6000)
    }
  }
  await drawFor(2)
  expect(world.logged('snapshot_over_budget')).toHaveLength(1)
  ana.shapes.delete('large')
  await drawFor(9)
  ana.shapes.set('last', 1)
  await world.pass(2000)
  expect(ana.status.hold.name).toBe('held')
})

test('a tab that becomes an owner in the same room still has its changes relayed at once', async () => {
  const world = new World({ relay: 'always' })
  const [ana, ben] = [await world.join('ana'), await world.join('ben')]
  await world.settle()
  ana.shapes.set('as an editor', 1)
  await world.settle()
  ana.membership.moveTo(world.access)
  await world.settle()
  ana.shapes.set('as an owner', 1)
  await world.pass(100)
  expect([ben.shapes.size, world.logged('duplicate')]).toEqual([2, []])
})

test('a view whose last packet was lost is said again', async () => {
  const world = new World()
  const [ana, ben] = [await world.join('ana'), await world.join('ben')]
  await world.settle()
  await world.pass(1000)
  const view = { minX: 0, minY: 0, maxX: 800, maxY: 600 }
  world.network.faults.loss = 1
  ana.session.setActivity({ ...IDLE, view })
  await world.pass(100)
  world.network.faults.loss = 0
  await world.pass(8000)
  expect(ben.session.companions.get()[0].activity.view).toEqual(view)
})

test('a delete that was never announced is found by the digest, which also counts copies', async () => {
  const world = new World()
  const [ana, ben] = [
    await world.join('ana', 'owner'),
    await world.join('ben'),
    await world.join('cy', 'viewer'),
  ]
  ana.shapes.set('doomed', 1)
  await world.pass(3000)
  expect(ana.status.copiesElsewhere).toBe(2)
  const elsewhere = new Y.Doc()
  Y.applyUpdate(elsewhere, Y.encodeStateAsUpdate(ana.doc))
  elsewhere.getMap('shapes').delete('doomed')
  Y.applyUpdate(ana.doc, Y.encodeStateAsUpdate(elsewhere))
  expect(ana.status.copiesElsewhere).toBe(0)
  await world.pass(6000)
  expect([ben.shapes.size, ana.status.copiesElsewhere]).toEqual([0, 2])
})

test('live ink arrives as it grows, from editors only', async () => {
  const world = new World()
  const [ana, viewer, ben] = [
    await world.join('ana'),
    await world.join('viewer', 'viewer'),
    await world.join('ben'),
  ]
  await world.settle()
  const pen = {
    id: 'ink',
    type: 'pen',
    stroke: 'red',
    strokeWidth: 2,
    opacity: 1,
    fixedWidth: false,
    zoom: 1,
  }
  const samples = []
  for (let x = 0; x < 50; x++) {
    samples.push({ x, y: 2 * x, pressure: 0.6 })
    for (const { session } of [ana, viewer])
      session.setActivity({ ...IDLE, gesture: { kind: 'ink', ink: { ...pen, samples: [...samples] } } })
    await world.pass(16)
  }
  await world.pass(50)
  const gestureOf = (name) =>
    ben.session.companions.get().find((companion) => companion.name === name).activity.gesture
  expect(gestureOf('ana').ink).toEqual({ ...pen, samples })
  expect(gestureOf('viewer')).toBeNull()
})

test('a member who reconnects is given what was held meanwhile', async () => {
  const world = new World({ lingerMinutes: 5 })
  const ana = await world.join('ana')
  ana.shapes.set('first', 1)
  await world.pass(1000)
  ana.session.connection.stop()
  const ben = await world.join('ben')
  ben.shapes.set('made offline', 1)
  await world.pass(1000)
  ben.opened.sharing.stop()
  await world.pass(100)
  ana.membership.connect()
  await world.pass(1000)
  expect(ana.shapes.size).toBe(2)
})

test('a member who never answers cannot hold up the others’ repair', async () => {
  const world = new World()
  const [ana, mute] = [await world.join('ana'), await world.join('mute', 'viewer')]
  mute.session.room.replica.digest = () => 'd1ff'.repeat(8)
  mute.session.room.replica.answer = () => null
  const ben = await world.join('ben')
  await world.settle([ana, ben])
  const elsewhere = new Y.Doc()
  elsewhere.getMap('shapes').set('never sent', 1)
  Y.applyUpdate(ana.doc, Y.encodeStateAsUpdate(elsewhere))
  await world.settle([ana, ben])
  expect(ben.shapes.size).toBe(1)
})

test('a newcomer whose only source leaves mid-transfer knows that it lacks the board', async () => {
  const world = new World()
  const ana = await world.join('ana', 'owner')
  ana.shapes.set('large', new Uint8Array(3_000_000))
  const newcomer = await world.join('newcomer')
  await world.until(() => world.network.carried > 100_000, 5000, 1)
  ana.membership.stop()
  await world.settle([newcomer])
  expect(newcomer.status.hasBoard).toBe(false)
})

test.each([true, false])(
  'a socket that has died without a word is replaced within 10 s (WebRTC: %s)',
  async (hasWebRtc) => {
    const world = new World()
    const [ana, ben] = [await world.join('ana'), await world.join('ben', 'editor', { hasWebRtc })]
    await world.settle()
    world.network.cut('ana', 'ben')
    const atServer = [...world.gateway.channels].find(({ claims }) => claims.subject === ben.device.subject)
    ben.socket.send = atServer.socket.send = () => {}
    ben.shapes.set('into the void', 1)
    await world.pass(10_000)
    expect(ana.shapes.size).toBe(1)
  },
)

test('a large board still comes once when its sender is too busy to answer pings', async () => {
  const world = new World()
  const ana = await world.join('ana')
  ana.shapes.set('large', new Uint8Array(6_000_000))
  const newcomer = await world.join('newcomer')
  await world.until(() => world.network.carried > 500_000, 5000, 1)
  ana.machine.sleep()
  await world.pass(6000)
  ana.machine.wake()
  await world.settle()
  expect([newcomer.shapes.size, world.network.carried < 6_500_000]).toEqual([1, true])
})

test('a hidden tab, whose repeating timers are held back, still repairs a difference', async () => {
  const world = new World()
  const [ana, ben] = [await world.join('ana'), await world.join('ben')]
  await world.settle()
  ben.session.room.repair.round.set(60_000)
  const elsewhere = new Y.Doc()
  elsewhere.getMap('shapes').set('never sent', 1)
  Y.applyUpdate(ana.doc, Y.encodeStateAsUpdate(elsewhere))
  await world.pass(12_000)
  expect(ben.shapes.size).toBe(1)
})
