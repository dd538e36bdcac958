import { decode } from '@msgpack/msgpack'
import { describe, expect, test } from 'vitest'
import { pack } from '../../signaling/protocol/wire'
import { Machine } from './clock'
import { World } from './world'

async function room(settings = {}, options = {}) {
  const world = new World(settings)
  const [ana, ben] = [await world.join('ana', 'owner', options), await world.join('ben', 'editor', options)]
  await world.settle()
  return { world, ana, ben }
}

const closesOf = (world, member) =>
  world.logged('closed').flatMap((line) => (line.subject === member.device.subject ? line.close_reason : []))

describe('a lease', () => {
  test('passes through its four states', async () => {
    const world = new World()
    const ana = await world.join('ana', 'owner')
    await world.settle()
    ana.membership.stop()
    await world.pass(100)
    expect(world.events.map((line) => line.lease_state)).toEqual([
      'requested',
      'active',
      'draining',
      'closed',
    ])
    expect(world.events.at(-1)).toMatchObject({
      scope: 'owner',
      close_reason: 'left',
      board_id: world.access.room,
    })
    expect(world.gateway.roomCount).toBe(0)
  })

  test('is renewed without anyone noticing, on clocks that are years apart', async () => {
    const { world, ana, ben } = await room({ leaseSeconds: 10, relay: 'always' })
    const states = new Set()
    for (const member of [ana, ben])
      member.session.status.subscribe(({ state, peers }) => states.add(`${state} ${peers.length}`))
    for (let stroke = 0; stroke < 100; stroke++) {
      ana.shapes.set(`stroke${stroke}`, 1)
      await world.pass(500)
    }
    expect(Math.abs(ana.machine.now() - ben.machine.now())).toBeGreaterThan(1e10)
    expect(world.logged('renewed').length).toBeGreaterThanOrEqual(14)
    expect([...states]).toEqual(['SYNCED 1'])
    expect(world.logged('refused')).toEqual([])
    expect(ben.shapes.size).toBe(100)
  })

  test('that has expired refuses a write, which the client renews for and resends', async () => {
    const { world, ana, ben } = await room({ leaseSeconds: 5, relay: 'always' })
    world.network.cut('ana', 'server')
    await world.pass(8500)
    ana.shapes.set('late', 1)
    await world.pass(500)
    world.network.mend()
    await world.pass(200)
    expect(world.logged('refused')).toContainEqual(
      expect.objectContaining({ reason: 'expired', operation: 1 }),
    )
    expect(world.logged('accepted')).toMatchObject([{ operation: 1, sequence: 1 }])
    expect(ben.shapes.has('late')).toBe(true)
    expect(closesOf(world, ana)).toEqual([])
  })

  test('that is not renewed closes after its grace, and peers drop the direct link', async () => {
    const { world, ana, ben } = await room({ leaseSeconds: 5 })
    world.network.cut('ana', 'server')
    await world.pass(19_000)
    expect(ben.status.peers).toMatchObject([{ path: 'direct' }])
    await world.pass(2000)
    expect(world.logged('draining')).toMatchObject([{ close_reason: 'expired' }])
    expect([ana.status.peers.map(({ path }) => path), ben.status.peers]).toEqual([['relay'], []])
  })

  test('of 0 seconds never expires', async () => {
    const { world, ana } = await room({ leaseSeconds: 0, relay: 'always' })
    await world.pass(3_600_000)
    ana.shapes.set('later', 1)
    await world.settle()
    expect([world.logged('renewed'), world.logged('closed'), world.logged('refused')]).toEqual([[], [], []])
  })

  test('is limited in how often it renews, and the client waits as it is told', async () => {
    const { world, ana } = await room({ leaseSeconds: 30 })
    for (let time = 0; time < 40; time++) {
      ana.session.connection.prove()
      await world.pass(50)
    }
    expect(world.logged('renewal_denied')).toHaveLength(10)
    await world.pass(120_000)
    expect([ana.status.state, closesOf(world, ana)]).toEqual(['SYNCED', []])
  })

  test('is never denied in a workshop of 100 people', async () => {
    const world = new World({ leaseSeconds: 5, relay: 'never' })
    for (let person = 0; person < 100; person++)
      await world.join(`person${person}`, 'viewer', { hasWebRtc: false })
    await world.pass(7000)
    expect(world.logged('renewed')).toHaveLength(200)
    expect(world.logged('renewal_denied')).toEqual([])
  })
})

describe('a channel', () => {
  test('whose tab vanished is found by heartbeats', async () => {
    const { world, ana, ben } = await room()
    ana.machine.sleep()
    await world.pass(31_000)
    expect([closesOf(world, ana), ben.status.peers]).toEqual([['idle'], []])
  })

  test('whose tab wakes after its lease has its presence back within a second', async () => {
    const { world, ana, ben } = await room({ leaseSeconds: 5 })
    ana.machine.sleep()
    await world.pass(60_000)
    ana.machine.wake()
    await world.pass(1000)
    expect(ben.session.companions.get()).toMatchObject([{ name: 'ana' }])
  })

  test('is replaced by a second connection of its tab, whose presence stays up', async () => {
    const { world, ana, ben } = await room({ relay: 'always' })
    const seen = new Set()
    ben.session.companions.subscribe((companions) => seen.add(companions.map(({ name }) => name).join()))
    ana.session.connection.reconnect()
    await world.pass(500)
    expect([closesOf(world, ana), [...seen]]).toEqual([['replaced'], ['ana']])
  })

  test('is drained at shutdown, with what was accepted delivered and the final sequence', async () => {
    const { world, ana, ben } = await room({ relay: 'always' })
    ana.shapes.set('last', 1)
    await world.until(() => world.logged('accepted').length > 0, 100, 1)
    world.stopServer('drain')
    await world.pass(100)
    expect(ben.shapes.has('last')).toBe(true)
    expect(world.logged('closed')).toMatchObject(
      Array(2).fill({ close_reason: 'shutdown', last_sequence: 1 }),
    )
    expect(ben.status.connection).toMatchObject({ name: 'waiting', trouble: 'shutdown' })
  })

  test('that reads too slowly loses presence first, then its seat', async () => {
    const { world, ana, ben } = await room({ relay: 'always' })
    const slow = [...world.gateway.channels].find((channel) => channel.claims.subject === ben.device.subject)
    slow.socket.backlog = () => 1_000_000
    ana.session.setActivity({ cursor: { x: 1, y: 2 }, view: null, selection: [], gesture: null })
    ana.shapes.set('kept', 1)
    await world.pass(200)
    expect([ben.session.companions.get()[0].activity.cursor, ben.shapes.has('kept')]).toEqual([null, true])
    slow.socket.backlog = () => 20_000_000
    ana.shapes.set('too much', 1)
    await world.pass(200)
    expect(closesOf(world, ben)).toEqual(['too-slow'])
    await world.settle()
  })

  test('that is too far behind to be welcomed leaves no seat, and no room', async () => {
    const world = new World()
    world.network.gateway = {
      connect: (socket, id) => world.gateway.connect({ ...socket, backlog: () => 20_000_000 }, id),
    }
    const ana = await world.join('ana')
    await world.pass(500)
    expect([closesOf(world, ana), world.gateway.roomCount]).toEqual([['too-slow'], 0])
  })

  test('cannot use a token from another connection', async () => {
    const { world } = await room()
    const join = world.network.overheard.map((data) => decode(data)).find(({ type }) => type === 'join')
    const heard = []
    const socket = world.network.openSocket('thief', new Machine(world.clock), world.access.room, {
      message: (data) => heard.push(decode(data)),
      closed() {},
    })
    socket.send(pack(join))
    await world.pass(100)
    expect(heard).toMatchObject([{ type: 'challenge' }, { type: 'closed', reason: 'invalid' }])
  })
})

test('reconnects back off from 1 to 30 seconds, and stop after 20 attempts', async () => {
  const { world, ana } = await room()
  const waits = []
  ana.session.connection.state.listen(
    (state) => state.name === 'waiting' && waits.push(state.retryAt - ana.machine.now()),
  )
  world.stopServer('crash')
  await world.pass(900_000)
  expect(waits).toHaveLength(20)
  waits.forEach((wait, index) =>
    expect(Math.abs(wait / Math.min(30_000, 1000 * 2 ** index) - 1)).toBeLessThan(0.301),
  )
  expect(ana.status).toMatchObject({
    state: 'DISCONNECTED',
    connection: { name: 'stopped' },
    peers: [{ path: 'direct' }],
  })
  world.startServer()
  ana.membership.connect()
  await world.settle([ana], 1000)
})
