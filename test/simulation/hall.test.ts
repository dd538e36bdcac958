import { afterEach, beforeAll, expect, test, vi } from 'vitest'
import { hasSoundSignature } from '../../app/core/access/envelope-signature'
import { IDLE } from '../../app/core/board/activity'
import { Replica } from '../../app/core/sync/repair/replica'
import { HALL_MEMBERS } from '../../signaling/protocol/hall'
import { useSignatureScheme } from '../../signaling/protocol/signature'
import { quickScheme } from './quick-signature'
import { World } from './world'

useSignatureScheme(quickScheme)

const world = new World()
const RELAYED = { hasWebRtc: false }
const HERE = { minX: 0, minY: 0, maxX: 1000, maxY: 800 }
const FAR = { minX: 9000, minY: 0, maxX: 10_000, maxY: 800 }

const act = (member, activity) => member.session.setActivity({ ...IDLE, view: HERE, ...activity })
const seenBy = (reader, member) => reader.session.companions.get().find(({ name }) => name === member.name)
const cursorsOf = (reader) =>
  reader.session.companions.get().flatMap(({ name, activity }) => (activity.cursor ? name : []))

beforeAll(async () => {
  act(await world.join('host', 'owner', RELAYED), {})
  world.members[0].shapes.set('agenda', 1)
  for (let seat = 1; seat < HALL_MEMBERS + 4; seat++) {
    act(await world.join(`guest${seat}`, 'editor', RELAYED), {})
    await world.pass(50)
  }
  await world.settle()
  await world.pass(1000)
}, 60_000)

afterEach(async () => {
  world.checkSignatures = undefined
  vi.restoreAllMocks()
  for (const member of world.members) act(member, {})
  await world.pass(600)
})

test('everyone in a hall knows everyone, with their name and role confirmed', () => {
  for (const { status } of world.members)
    expect(status.peers.filter(({ profile, isVerified }) => profile && isVerified)).toHaveLength(
      HALL_MEMBERS + 3,
    )
})

test('a cursor goes only to those who can see it, and is taken away when it rests', async () => {
  const [, ana, near, far] = world.members
  act(far, { view: FAR })
  await world.pass(200)
  act(ana, { cursor: { x: 10, y: 20 } })
  await world.pass(400)
  expect([cursorsOf(near), cursorsOf(far)]).toEqual([[ana.name], []])
  await world.pass(4000)
  expect(cursorsOf(near)).toEqual([])
})

test('of many cursors in view a reader gets ten, and the laser is among them', async () => {
  const [host, reader, ...crowd] = world.members
  host.session.setRoomState(() => ({ isPointing: true }))
  for (let step = 0; step < 5; step++) {
    for (const member of crowd.slice(0, 15)) act(member, { cursor: { x: step, y: 0 } })
    await world.pass(100)
  }
  await world.pass(300)
  expect(cursorsOf(reader)).toHaveLength(10)
  act(host, { cursor: { x: 5, y: 5 } })
  await world.pass(400)
  expect(cursorsOf(reader)).toContain('host')
  host.session.setRoomState(() => ({}))
  await world.pass(3000)
})

test('someone who looks over in the middle of a stroke sees it go on', async () => {
  const [, ana, ben] = world.members
  const pen = {
    id: 'stroke',
    type: 'pen',
    stroke: 'blue',
    strokeWidth: 2,
    opacity: 1,
    fixedWidth: false,
    zoom: 1,
  }
  const samples = []
  act(ben, { view: FAR })
  for (let x = 0; x < 8; x++) {
    await world.pass(150)
    if (x === 5) act(ben, {})
    samples.push({ x: x * 10, y: 0, pressure: 0.5 })
    act(ana, { cursor: { x, y: 0 }, gesture: { kind: 'ink', ink: { ...pen, samples: [...samples] } } })
  }
  await world.pass(5000)
  expect(seenBy(ben, ana).activity.gesture.ink.samples.at(-1).x).toBeCloseTo(70)
})

test('a follower gets the view of a leader who is far away, and so does whoever is summoned', async () => {
  const [host, leader, follower] = world.members
  for (const member of [host, leader]) act(member, { view: FAR })
  await world.pass(400)
  expect(seenBy(follower, leader).activity.view).toEqual(HERE)
  follower.session.setRoomState(() => ({ follows: leader.session.channel }))
  host.session.setRoomState(() => ({ summonedAt: 1 }))
  await world.pass(600)
  expect([host, leader].map((one) => seenBy(follower, one).activity.view)).toEqual([FAR, FAR])
})

test('a burst of room states is thinned out, and its last reaches everyone', async () => {
  const ana = world.members[9]
  const heard = new Set()
  const stop = world.members[0].session.companions.listen(() =>
    heard.add(seenBy(world.members[0], ana).roomState),
  )
  for (let reactedAt = 1; reactedAt <= 8; reactedAt++) {
    ana.session.setRoomState(() => reactedAt)
    await world.pass(200)
  }
  await world.pass(2500)
  stop()
  expect([...heard]).toEqual([1, 2, 3, 8])
})

test('keys typed in a run are merged, and all arrive by the log', async () => {
  const [, ana, ben] = world.members
  const before = world.logged('accepted').length
  for (let key = 0; key < 40; key++) {
    ana.shapes.set(`key${key}`, key)
    await world.pass(20)
  }
  await world.pass(400)
  expect(ben.session.digest()).toBe(ana.session.digest())
  expect(world.logged('accepted').length - before).toBeLessThan(8)
})

test('signatures are checked elsewhere, and here if that fails', async () => {
  const [, ana, ben] = world.members
  const here = vi.spyOn(quickScheme, 'verify')
  world.checkSignatures = (_, envelopes) => envelopes.map(() => true)
  ana.shapes.set('first', 1)
  await world.pass(100)
  expect([ben.shapes.has('first'), here.mock.calls.length]).toEqual([true, 0])
  world.checkSignatures = () => []
  ana.shapes.set('second', 1)
  await world.pass(100)
  expect([ben.shapes.has('second'), here.mock.calls.length]).toEqual([true, world.members.length - 1])
})

test('a change whose signature is wrong is dropped', async () => {
  const [, ana, ben] = world.members
  world.checkSignatures = (room, envelopes) => envelopes.map((one) => hasSoundSignature(room, one))
  vi.spyOn(quickScheme, 'sign').mockReturnValueOnce(new Uint8Array(64))
  ana.shapes.set('unsigned', 1)
  await world.pass(100)
  expect([ben.shapes.has('unsigned'), ben.session.room.reporter.dropped]).toEqual([false, 1])
  await world.settle()
})

test('changes that come together are taken in together, and a viewer can hand all of them on', async () => {
  const viewer = await world.join('viewer', 'viewer', RELAYED)
  await world.pass(2000)
  const updates = vi.fn()
  viewer.doc.on('update', updates)
  for (const member of world.members.slice(1, 21)) member.shapes.set(member.name, 1)
  world.members[21].shapes.delete('first')
  await world.pass(300)
  expect(viewer.session.digest()).toBe(world.members[0].session.digest())
  expect(updates.mock.calls.length).toBeLessThan(4)
  await viewer.reload()
  await world.pass(1000)
  expect(viewer.session.room.replica.canHandOnAll()).toBe(true)
})

test('a newcomer’s replay is checked elsewhere too, and it is not in step until that is done', async () => {
  let finish
  world.checkSignatures = (_, envelopes) =>
    new Promise((resolve) => (finish = () => resolve(envelopes.map(() => true))))
  const late = await world.join('slow', 'editor', RELAYED)
  await world.pass(1000)
  expect(late.status.state).toBe('HANDSHAKING')
  const here = vi.spyOn(quickScheme, 'verify')
  finish()
  await world.pass(100)
  expect([late.status.state, here.mock.calls.length]).toEqual(['SYNCED', 0])
})

test('a newcomer asks one editor, and what was written offline before a reload reaches all', async () => {
  const answers = vi.spyOn(Replica.prototype, 'answer')
  const late = await world.join('late', 'editor', RELAYED)
  await world.pass(1000)
  expect([late.status.state, answers.mock.calls.length]).toEqual(['SYNCED', 1])
  world.network.cut('late', 'server')
  late.shapes.set('offline', 1)
  late.session.connection.stop()
  late.shapes.set('unsent', 1)
  await late.reload()
  world.network.mend()
  await world.settle()
  expect(world.members[0].shapes.has('unsent')).toBe(true)
})
