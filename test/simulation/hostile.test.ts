import { writePacket } from '../../app/core/sync/presence/presence-packet'
import { afterEach, describe, expect, test, vi } from 'vitest'
import * as Y from 'yjs'
import { encrypt } from '../../app/core/access/cipher'
import { sealEnvelope } from '../../app/core/access/envelope'
import { IDLE } from '../../app/core/board/activity'
import { nameOf } from '../../app/core/sync/identity'
import { writeMessage } from '../../app/core/sync/peers/peer-message'
import { singleFrame } from '../../app/core/sync/peers/frame'
import { Replica } from '../../app/core/sync/repair/replica'
import { pack } from '../../signaling/protocol/wire'
import { useSignatureScheme } from '../../signaling/protocol/signature'
import { quickScheme } from './quick-signature'
import { forgeries } from './forgery'
import { World } from './world'

useSignatureScheme(quickScheme)
afterEach(() => vi.restoreAllMocks())

const times = (count, act) => Array.from({ length: count }, (_, index) => act(index))

/** Two honest editors, and a member whose client has been altered. `toAna` is that client's view of Ana. */
async function room(role, hasWebRtc) {
  const world = new World()
  const [ana, ben] = [await world.join('ana', 'owner'), await world.join('ben')]
  await world.settle()
  const rogue = await world.join('rogue', role, { hasWebRtc })
  ana.shapes.set('board', new Uint8Array(1000))
  await world.settle()
  await world.pass(1000)
  const expectWorkToGoOn = async () => {
    ana.shapes.set('later', 1)
    await world.pass(100)
    expect(ben.shapes.has('later')).toBe(true)
  }
  return {
    world,
    ana,
    ben,
    rogue,
    toAna: rogue.session.room.roster.get(ana.session.channel),
    expectWorkToGoOn,
  }
}

describe.each([
  ['a direct link', true],
  ['the relay', false],
])('over %s', (_, hasWebRtc) => {
  test('a member cannot move another’s cursor by sealing in their name', async () => {
    const { world, ana, ben, rogue, toAna } = await room('editor', hasWebRtc)
    const { contentKey } = rogue.seat.access
    const asBen = nameOf(rogue.session.room.roster.get(ben.session.channel).member)
    const packet = writePacket({ number: 1e9, cursor: { x: 666, y: 666 } })
    const message = writeMessage({ type: 'presence', data: packet })
    const frame = encrypt(
      contentKey,
      ['message', asBen, ana.session.channel],
      singleFrame(message),
      world.random,
    )
    const payload = encrypt(contentKey, ['presence', asBen], packet, world.random)
    const { connection } = rogue.session
    connection.send({ type: 'presence', payload, from: ben.session.channel })
    connection.send({ type: 'frame', to: ana.session.channel, payload: frame, from: ben.session.channel })
    toAna.send({ type: 'presence', data: packet })
    await world.pass(100)
    ben.session.setActivity({ ...IDLE, cursor: { x: 1, y: 1 } })
    await world.pass(100)

    const cursors = ana.session.companions.get().map(({ name, activity }) => [name, activity.cursor.x])
    expect(Object.fromEntries(cursors)).toEqual({ ben: 1, rogue: 666 })
    expect(ana.status.dropped).toBe(2)
  })

  test('asking for the board without end gets a bounded number of answers', async () => {
    const { world, toAna, expectWorkToGoOn } = await room('viewer', hasWebRtc)
    const answers = vi.spyOn(Replica.prototype, 'answer')
    times(2000, () => toAna.send({ type: 'ask', have: null, others: [] }))
    await world.pass(100)
    expect(answers.mock.calls.length).toBeLessThan(200)
    await expectWorkToGoOn()
  })

  test('forged envelopes cost a bounded number of checks, however they are packed', async () => {
    const { world, ana, rogue, toAna, expectWorkToGoOn } = await room('viewer', hasWebRtc)
    const checks = vi.spyOn(ana.session.room.replica, 'admit')
    const forged = forgeries(world, rogue.seat.access)[1]()
    toAna.send({ type: 'answer', envelopes: times(10_000, () => forged), held: [], isWhole: false })
    await world.pass(1000)
    expect(checks).toHaveBeenCalledTimes(1)
    times(2000, () => toAna.send({ type: 'envelope', data: forged }))
    await world.pass(100)
    expect(checks.mock.calls.length).toBeLessThan(110)
    await expectWorkToGoOn()
  })

  test('a flood of true edits is paced, and none is lost', async () => {
    const { world, ana, rogue } = await room('editor', hasWebRtc)
    const checks = vi.spyOn(ana.session.room.replica, 'admit')
    times(3000, (edit) => rogue.shapes.set(`edit${edit}`, 1))
    await world.pass(100)
    expect(checks.mock.calls.length).toBeLessThan(1100)
    await world.settle()
    expect(ana.shapes.size).toBe(3001)
  })

  test('a large message that nobody asked for is not taken from a viewer', async () => {
    const { world, ana, toAna } = await room('viewer', hasWebRtc)
    const heard = vi.fn()
    ana.session.extension.onMessage((_, data) => heard(data.length))
    for (const size of [100_000, 5_000_000]) toAna.send({ type: 'extension', data: new Uint8Array(size) })
    await world.pass(20_000)
    expect(heard.mock.calls).toEqual([[100_000]])
  })

  test('an editor’s update that would wreck a document is dropped', async () => {
    const { world, ana, rogue, toAna, expectWorkToGoOn } = await room('editor', hasWebRtc)
    const doc = new Y.Doc()
    Array.from({ length: 200 }).reduce((map) => map.set('in', new Y.Map()), doc.getMap('shapes'))
    const contents = { kind: 'change', update: Y.encodeStateAsUpdate(doc) }
    toAna.send({ type: 'envelope', data: sealEnvelope(rogue.seat.access, contents, world.random) })
    await world.pass(100)
    expect([ana.status.dropped, ana.shapes.size]).toEqual([1, 1])
    await expectWorkToGoOn()
  })

  test('a viewer who keeps Ana waiting for an answer does not hold up her repair', async () => {
    const { world, ana, ben, rogue, toAna } = await room('viewer', hasWebRtc)
    rogue.session.room.replica.digest = () => 'd1ff'.repeat(8)
    rogue.session.room.replica.answer = () => null
    rogue.session.room.presence.greet(toAna, 'opening')
    const elsewhere = new Y.Doc()
    elsewhere.getMap('shapes').set('never sent', 1)
    await world.pass(100)
    Y.applyUpdate(ben.doc, Y.encodeStateAsUpdate(elsewhere))
    const part = (at) => pack({ kind: 'part', id: 1, from: 0, at, of: 1e6, data: new Uint8Array(16_000) })
    for (let second = 0; second < 6; second++) {
      toAna.sendFrame(part(second * 16_000), toAna.path)
      await world.pass(1000)
    }
    expect(ana.shapes.has('never sent')).toBe(true)
  })
})

test('a flood on a direct link ends the link, and the pair goes on by relay', async () => {
  const { world, ana, toAna, expectWorkToGoOn } = await room('viewer', true)
  times(12_000, () => toAna.link.send(Uint8Array.of(9)))
  await world.pass(100)
  expect(ana.status.peers.map(({ path }) => path).sort()).toEqual(['direct', 'relay'])
  await expectWorkToGoOn()
})

test('so does a flood of pings', async () => {
  const { world, ana, toAna } = await room('viewer', true)
  times(12_000, () => toAna.link.send(Uint8Array.of(1)))
  await world.pass(100)
  expect(ana.status.peers.map(({ path }) => path).sort()).toEqual(['direct', 'relay'])
})

test('offers without end make a bounded number of peer connections', async () => {
  const { world, toAna, expectWorkToGoOn } = await room('viewer', true)
  const opened = vi.spyOn(world.network, 'openLink')
  times(300, (attempt) => toAna.sendSignal({ attempt, kind: 'offer', data: 'link-0' }))
  await world.pass(100)
  expect(opened.mock.calls.filter(([name]) => name === 'ana').length).toBeGreaterThan(0)
  expect(opened.mock.calls.length).toBeLessThan(35)
  await expectWorkToGoOn()
})
