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
  const early = await world.join('Early')
  early.membership.ports.processAt = async () => current
  early.shapes.set('a', 1)
  await world.pass(35_000)
  expect(early.status.state).toBe('SYNCED')

  routeTo('returned')
  const late = await world.join('Late')
  await world.pass(5000)
  expect([late.status.state, late.shapes.size]).toEqual(['SYNCED', 0])

  await world.settle()
  expect(late.shapes.size).toBe(1)
})

test('a doubted socket is kept if the server answers, and replaced within seconds if not', async () => {
  const world = new World()
  const member = await world.join('Ana')
  await world.settle()
  const first = member.socket
  member.session.connection.check()
  await world.pass(5000)
  expect(member.socket).toBe(first)

  world.network.cut('Ana', 'server')
  member.session.connection.check()
  await world.pass(5000)
  expect(member.socket).not.toBe(first)
})
