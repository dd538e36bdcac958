import { expect, test, vi } from 'vitest'
import { IDLE } from '../../app/core/board/activity'
import { Replica } from '../../app/core/sync/repair/replica'
import { useSignatureScheme } from '../../signaling/protocol/signature'
import { quickScheme } from './quick-signature'
import { World } from './world'

useSignatureScheme(quickScheme)

test('fifty who join within five seconds, and set to work at once, are soon SYNCED and end with one digest', async () => {
  const world = new World()
  world.network.faults.delay = 40
  const answers = vi.spyOn(Replica.prototype, 'answer')
  const teacher = await world.join('teacher', 'owner')
  teacher.shapes.set('template', 1)
  let edits = 1
  for (let tick = 0; tick < 70; tick++) {
    if (tick < 49) await world.join(`pupil${tick}`)
    world.members.forEach(({ status, session, shapes }, seat) => {
      if (status.state !== 'SYNCED') return
      if ((tick + seat) % 4 === 0) session.setActivity({ ...IDLE, cursor: { x: tick, y: seat } })
      if ((tick + seat) % 20 === 0) shapes.set(`edit${edits++}`, 1)
    })
    await world.pass(100)
  }
  expect(new Set(world.members.map(({ status }) => status.state))).toEqual(new Set(['SYNCED']))
  await world.settle()
  expect(new Set(world.members.map(({ shapes }) => shapes.size))).toEqual(new Set([edits]))
  // There are 2,450 greetings, and few of them lead to a question.
  expect(answers.mock.calls.length).toBeLessThan(500)
})

test('an idle room shows nothing new, however often presence is said again', async () => {
  const world = new World()
  const [ana, ben] = [
    await world.join('ana'),
    await world.join('ben'),
    await world.join('cy', 'viewer', { hasWebRtc: false }),
  ]
  ana.session.setActivity({ ...IDLE, cursor: { x: 1, y: 2 } })
  await world.pass(2000)
  const shown = ben.session.companions.get()
  await world.pass(60_000)
  expect(shown).toHaveLength(2)
  expect(ben.session.companions.get()).toBe(shown)
})

test('a newcomer does not wait for links to those who have nothing more', async () => {
  const world = new World()
  const ana = await world.join('ana')
  await world.settle()
  await world.join('far')
  ana.shapes.set('first', 1)
  await world.settle()
  world.network.cut('far', 'newcomer')
  const newcomer = await world.join('newcomer')
  await world.pass(300)
  expect([newcomer.status.state, newcomer.shapes.size, world.relayedBytes]).toEqual(['SYNCED', 1, 0])
})
