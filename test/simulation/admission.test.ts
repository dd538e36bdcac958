import { expect, test } from 'vitest'
import { passesIn } from '../../app/core/access/passes'
import { Admission } from '../../signaling/gateway/admission'
import { RATES } from '../../signaling/guard/limits'
import { Allowance } from '../../signaling/protocol/allowance'
import { ownerAccess, World } from './world'

const admissionWith = (code) => new Admission(code, new TextEncoder().encode(code))
const lockedWorld = () => new World({ admission: admissionWith('sesame') })

/** Someone with storage of their own, who may have typed a code. */
async function join(world, role, code?, options?) {
  const member = await world.join(`Member ${world.members.length}`, role, options)
  const kept = new Map()
  const passes = passesIn(() => ({
    getItem: (key) => kept.get(key),
    setItem: (key, value) => kept.set(key, value),
    removeItem: (key) => kept.delete(key),
  }))
  if (code) passes.keepCode(code)
  member.membership.ports.passes = passes
  return Object.assign(member, { kept })
}

async function restart(world) {
  world.stopServer('crash')
  world.startServer()
  await world.pass(5000)
}

async function expectLockedOut(world, member) {
  await world.until(() => member.status.connection.trouble === 'locked', 60_000)
  expect(member.status.connection).toMatchObject({ name: 'waiting', trouble: 'locked' })
}

test('a stranger cannot open a room, and a wrong code is shown only once', async () => {
  const world = lockedWorld()
  const stranger = await join(world, 'owner', 'barley')
  await expectLockedOut(world, stranger)
  expect([world.gateway.roomCount, stranger.kept.size]).toEqual([0, 0])
})

test('someone who came by link waits as long as it takes, and afterwards needs nobody, even after a restart', async () => {
  const world = lockedWorld()
  const [ana, ben] = [await join(world, 'editor'), await join(world, 'viewer')]
  await world.pass(3600_000)
  const host = await join(world, 'owner', ' Sesame')
  await world.settle()
  expect([...host.kept.keys()]).toEqual(['meshboard.code'])
  host.membership.stop()

  await restart(world)

  ana.shapes.set('a', 1)
  await world.settle([ana, ben])
})

test('a pass is for one room and one code', async () => {
  const world = lockedWorld()
  const [host, guest] = [await join(world, 'owner', 'sesame'), await join(world, 'editor')]
  await world.settle()
  const elsewhere = await join(world, 'owner', undefined, { access: ownerAccess(2) })
  elsewhere.kept.set(`meshboard.pass.${ownerAccess(2).room}`, [...guest.kept.values()][0])
  await expectLockedOut(world, elsewhere)

  world.settings = { ...world.settings, admission: admissionWith('barley') }
  await restart(world)

  for (const member of [host, guest]) await expectLockedOut(world, member)
})

test('after a reset, those who are kept are let into the new room without the code, and the others are not told of it', async () => {
  const world = lockedWorld()
  const host = await join(world, 'viewer', 'sesame')
  const [owner, kept, removed] = [
    await join(world, 'owner'),
    await join(world, 'editor'),
    await join(world, 'editor'),
  ]
  await world.settle()
  host.membership.stop()
  const refusals = () => world.events.filter(({ close_reason }) => close_reason === 'locked').length
  const before = refusals()

  void owner.membership.resetLinks([kept.device.subject])
  await world.pass(1000)
  await world.settle([owner, kept])
  owner.membership.stop()
  await restart(world)

  await world.settle([kept])
  expect(kept.seat.access.room).not.toBe(world.access.room)
  expect(refusals()).toBe(before)
  expect([...removed.kept.keys()]).toEqual([`meshboard.pass.${world.access.room}`])
})

test('after many wrong codes the right one is refused too, but a pass is not', () => {
  const admission = admissionWith('sesame')
  const guesses = new Allowance(RATES.guessesPerAddress, { now: () => 0 })
  for (let guess = 0; guess < RATES.guessesPerAddress.burst; guess++)
    expect(admission.refusalOf('room', { code: `${guess}` }, guesses)).toBe('locked')
  expect(admission.refusalOf('room', { code: 'sesame' }, guesses)).toBe('guessing')
  expect(admission.refusalOf('room', { pass: admission.passFor('room') }, guesses)).toBeNull()
})
