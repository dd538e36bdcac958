import { expect, test } from 'vitest'
import { useSignatureScheme } from '../../signaling/protocol/signature'
import { quickScheme } from './quick-signature'
import { rush } from './rush'

useSignatureScheme(quickScheme)

const BOARD_BYTES = 300_000
const OFF = ['off', 'switched off'] as const

test.each(['on', ...OFF])(
  'the host sends a crowd of relayed newcomers one copy (holding: %s)',
  async (holding) => {
    const { copies, secondsLate } = await rush(8, BOARD_BYTES, holding)
    expect(copies).toBeLessThan(1.2)
    expect(secondsLate).toBeLessThan(3)
  },
)

test.each(OFF)('a passing copy is never called held, and goes with the last member (%s)', async (holding) => {
  const { world, host } = await rush(2, BOARD_BYTES, holding)
  expect([world.gateway.heldCount, host.status.hold.name]).toEqual([
    1,
    holding === 'off' ? 'unavailable' : 'off',
  ])
  expect(host.opened.stored.record.get().heldCopy).toBeUndefined()
  for (const member of world.members) await member.opened.close()
  await world.pass(1000)
  expect(world.gateway.heldCount).toBe(0)
  // All that stays is the owner's switch.
  expect(world.gateway.heldBytes).toBe(holding === 'off' ? 0 : 8192)
  const late = await world.join('late')
  await world.pass(10_000)
  expect(late.status.hasBoard).toBe(false)
})

test.each(OFF)(
  'a passing copy goes while people work on, and comes again for a latecomer (%s)',
  async (holding) => {
    const { world, host } = await rush(2, BOARD_BYTES, holding)
    for (let edit = 0; edit < 14; edit++) {
      host.shapes.set('edit', edit)
      await world.pass(5000)
    }
    expect(world.gateway.heldCount).toBe(0)
    await world.joinAll('late', 'later')
    await world.settle()
    expect(world.network.sentBy.get('host')).toBeLessThan(2.3 * BOARD_BYTES)
  },
)

test('a passing copy stays once the owner switches holding on', async () => {
  const { world, host } = await rush(2, BOARD_BYTES, 'switched off')
  host.opened.sharing.allowHolding(true)
  await world.pass(90_000)
  expect([world.gateway.heldCount, host.status.hold.name]).toEqual([1, 'held'])
  expect(world.network.sentBy.get('host')).toBeLessThan(1.2 * BOARD_BYTES)
})

test('a restarted server, which has forgotten the switch, does not keep a passing copy either', async () => {
  const { world, host, guests } = await rush(1, BOARD_BYTES, 'switched off')
  await host.opened.close()
  world.stopServer('crash')
  world.startServer()
  const late = await world.join('late')
  expect(await world.until(() => late.status.hasBoard, 30_000)).toBe(true)
  expect(world.gateway.heldCount).toBe(1)
  for (const member of [...guests, late]) await member.opened.close()
  await world.pass(1000)
  expect(world.gateway.heldBytes).toBe(0)
})

test('those who have the board do not fetch a latecomer’s passing copy', async () => {
  const { world, guests } = await rush(2, BOARD_BYTES, 'off')
  await world.pass(70_000)
  const readers = () => world.logged('replayed').filter(({ from_snapshot }) => from_snapshot).length
  const before = readers()
  await world.join('late')
  for (let edit = 0; edit < 40; edit++) {
    guests[edit % 2].shapes.set('edit', edit)
    await world.pass(250)
  }
  await world.settle()
  expect(readers() - before).toBe(1)
})
