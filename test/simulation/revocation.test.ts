import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { accessAfter } from '../../app/core/access/revocation'
import { successionOf } from '../../app/core/access/succession'
import { predecessorsOf } from '../../app/core/access/succession-notes'
import { pack } from '../../signaling/protocol/wire'
import { noteSuccession } from '../support/succession'
import { STRANGER } from './forgery'
import { ownerAccess, World } from './world'

async function team() {
  const world = new World()
  const members = {
    owner: await world.join('owner', 'owner'),
    kept: await world.join('kept'),
    kiosk: await world.join('kiosk', 'viewer'),
    removed: await world.join('removed'),
  }
  members.owner.shapes.set('before', 1)
  await world.settle()
  const reset = () =>
    members.owner.membership.resetLinks([members.kept.device.subject, members.kiosk.device.subject])
  return { world, reset, ...members }
}

test('those kept move to the new room with their roles, and the rest get no further change', async () => {
  const { world, reset, owner, kept, kiosk, removed } = await team()
  const done = reset()
  await world.pass(100)
  await done
  kept.shapes.set('after', 1)
  removed.shapes.set('unwanted', 1)
  await world.pass(60_000)

  expect(
    [owner, kept, kiosk].map(({ seat }) => [seat.access.role, seat.access.room === world.access.room]),
  ).toEqual([
    ['owner', false],
    ['editor', false],
    ['viewer', false],
  ])
  expect([...kiosk.shapes.keys()].sort()).toEqual(['after', 'before'])
  expect([removed.seat.isOut, [...removed.shapes.keys()]]).toEqual([true, ['before', 'unwanted']])
})

test('a kept viewer can hand the board on in the new room', async () => {
  const { world, reset, owner, kept, kiosk } = await team()
  reset()
  await world.pass(10_000)
  for (const { membership } of [owner, kept]) membership.stop()
  const newcomer = await world.join('newcomer', 'editor', { access: owner.seat.access })
  await world.settle([kiosk, newcomer])
  expect(newcomer.shapes.has('before')).toBe(true)
})

test('what a removed editor slipped to a viewer alone is dropped once the viewer has moved', async () => {
  const { world, reset, owner, kept, kiosk, removed } = await team()
  for (const name of ['owner', 'kept', 'server'])
    for (const cutOff of ['removed', 'kiosk']) world.network.cut(cutOff, name)
  reset()
  await world.pass(100)
  removed.shapes.delete('before')
  await world.pass(1000)
  expect(kiosk.shapes.size).toBe(0)
  world.network.mend()
  await world.settle([owner, kept, kiosk])
  expect([...kiosk.shapes.keys()]).toEqual(['before'])
})

test('someone who returns with an old link is told that it was reset, and one who was kept is brought along', async () => {
  const { world, reset, owner, kept } = await team()
  kept.machine.sleep()
  kept.socket.end()
  reset()
  await world.pass(60_000)
  kept.machine.wake()
  const late = await world.join('late')
  await world.settle([owner, kept])
  expect([late.seat.isOut, late.shapes.size]).toEqual([true, 0])
})

test('of two owners who reset at once, both end in one room', async () => {
  const { world, owner } = await team()
  const other = await world.join('other', 'owner')
  await world.settle()
  const outcomes = Promise.allSettled([
    owner.membership.resetLinks([other.device.subject]),
    other.membership.resetLinks([owner.device.subject]),
  ])
  await world.pass(1000)
  expect((await outcomes).map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected'])
  await world.settle([owner, other])
  expect(other.seat.access.room).toBe(owner.seat.access.room)
})

test('only a connected owner can reset links', async () => {
  const { world, reset, kept } = await team()
  await expect(kept.membership.resetLinks([])).rejects.toThrow('Only an owner')
  world.stopServer('crash')
  await world.pass(100)
  await expect(reset()).rejects.toThrow('only while connected')
})

test('a board cannot claim to follow a room whose owner did not say so', () => {
  const [victim, thief] = [ownerAccess(1), ownerAccess(2)]
  const doc = new Y.Doc()
  successionOf(doc).set(thief.room, pack({ chain: victim.owner.chain, signature: new Uint8Array(64) }))
  expect(predecessorsOf(doc, thief.room)).toEqual([])
  successionOf(doc).clear()
  noteSuccession(doc, { ...victim, owner: victim.editor }, thief)
  expect(predecessorsOf(doc, thief.room)).toEqual([])
  successionOf(doc).clear()
  noteSuccession(doc, victim, thief)
  expect(predecessorsOf(doc, thief.room)).toMatchObject([{ room: victim.room }])
})

test('a server that names its own key as a member’s device gets no new link', async () => {
  const world = new World({ relay: 'always' })
  const member = await world.join('member')
  await world.settle()
  const [channel] = world.gateway.channels
  Object.assign(channel.place.occupant.member, { subject: STRANGER.subject, role: 'owner' })
  const owner = await world.join('owner', 'owner')
  await world.pass(2000)
  owner.membership.resetLinks([STRANGER.subject, member.device.subject])
  await world.pass(0)
  expect(owner.membership.pendingReset.grants.map(({ subject }) => subject)).toEqual([owner.device.subject])
})

test('a reset is complete when another tab of the owner brings the news', async () => {
  const { world, reset, owner } = await team()
  world.network.cut('owner', 'server')
  const done = reset()
  await world.pass(0)
  owner.membership.moveTo(accessAfter(owner.membership.pendingReset, owner.device))
  await expect(done).resolves.toBeUndefined()
})
