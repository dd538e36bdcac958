import { expect, test } from 'vitest'
import { Gateway } from '../../signaling/gateway/gateway'
import { World } from './world'

test('members who moved to a stand-in go back when their own process returns, and meet those who came since', async () => {
  const world = new World({ relay: 'always' })
  let current
  function routeTo(process) {
    const gateway = new Gateway(world.settings, {
      clock: world.clock,
      random: world.random,
      report() {},
      relayed() {},
    })
    world.network.gateway = { connect: (socket, room) => gateway.connect(socket, room, { process }) }
    current = process
  }
  routeTo('stand-in')
  const early = world.join('Early')
  early.membership.ports.processAt = async () => current
  early.shapes.set('a', 1)
  world.pass(35_000)
  await Promise.resolve()
  expect(early.status.state).toBe('SYNCED')

  routeTo('returned')
  const late = world.join('Late')
  world.pass(30_000)
  expect(late.shapes.size).toBe(0)
  await Promise.resolve()

  world.settle()
  expect(late.shapes.size).toBe(1)
})
