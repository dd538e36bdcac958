import { expect, test } from 'vitest'
import { passesIn } from '../../app/core/access/passes'
import { Admission } from '../../signaling/gateway/admission'
import { RATES } from '../../signaling/guard/limits'
import { Allowance } from '../../signaling/protocol/allowance'
import { ownerAccess, World } from './world'

const admissionWith = (code) => new Admission(code, new TextEncoder().encode(code))
const lockedWorld = () => new World({ admission: admissionWith('sesame') })

/** Someone with storage of their own, who may have typed a code. */
function join(world, role, code?, options?) {
  const member = world.join(`Member ${world.members.length}`, role, options)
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

function restart(world) {
  world.stopServer('crash')
  world.startServer()
  world.pass(5000)
}

function expectLockedOut(world, member) {
  world.clock.advanceUntil(() => member.status.connection.trouble === 'locked', 60_000)
  expect(member.status.connection).toMatchObject({ name: 'waiting', trouble: 'locked' })
}

test('a stranger cannot open a room, and a wrong code is shown only once', () => {
  const world = lockedWorld()
  const stranger = join(world, 'owner', 'barley')
  expectLockedOut(world, stranger)
  expect([world.gateway.roomCount, stranger.kept.size]).toEqual([0, 0])
})

test('someone who came by link waits as long as it takes, and afterwards needs nobody, even after a restart', () => {
  const world = lockedWorld()
  const [ana, ben] = [join(world, 'editor'), join(world, 'viewer')]
  world.pass(3600_000)
  const host = join(world, 'owner', ' Sesame')
  world.settle()
  expect([...host.kept.keys()]).toEqual(['meshboard.code'])
  host.membership.stop()

  restart(world)

  ana.shapes.set('a', 1)
  world.settle([ana, ben])
})

test('a pass is for one room and one code', () => {
  const world = lockedWorld()
  const [host, guest] = [join(world, 'owner', 'sesame'), join(world, 'editor')]
  world.settle()
  const elsewhere = join(world, 'owner', undefined, { access: ownerAccess(2) })
  elsewhere.kept.set(`meshboard.pass.${ownerAccess(2).room}`, [...guest.kept.values()][0])
  expectLockedOut(world, elsewhere)

  world.settings = { ...world.settings, admission: admissionWith('barley') }
  restart(world)

  for (const member of [host, guest]) expectLockedOut(world, member)
})

test('after a reset, those who are kept are let into the new room without the code, and the others are not told of it', () => {
  const world = lockedWorld()
  const host = join(world, 'viewer', 'sesame')
  const [owner, kept, removed] = [join(world, 'owner'), join(world, 'editor'), join(world, 'editor')]
  world.settle()
  host.membership.stop()
  const refusals = () => world.events.filter(({ close_reason }) => close_reason === 'locked').length
  const before = refusals()

  void owner.membership.resetLinks([kept.device.subject])
  world.pass(1000)
  world.settle([owner, kept])
  owner.membership.stop()
  restart(world)

  world.settle([kept])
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
