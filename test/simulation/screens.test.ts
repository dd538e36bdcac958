import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { accessFrom } from '../../app/core/access/keys'
import { fragmentOf, readFragment } from '../../app/core/access/link'
import { findScreen } from '../../app/core/screens/adoption'
import { hasObeyed, ScreenWatch } from '../../app/core/screens/delivery'
import { signOrder } from '../../app/core/screens/orders'
import { REPORT_MILLISECONDS, Screen } from '../../app/core/screens/screen'
import { ScreenList } from '../../app/core/screens/screen-list'
import { wallOf } from '../../app/core/screens/show'
import { knock } from '../../app/core/sync/join-code/guest'
import { moveOut } from '../../app/core/teams/moves'
import { allRecords } from '../../app/core/teams/records'
import { openByFragment } from '../../app/core/teams/team'
import { JoinCodes } from '../../signaling/join-code/join-codes'
import { useSignatureScheme } from '../../signaling/protocol/signature'
import { quickScheme } from './quick-signature'
import { restart, teamWorld } from './team-browsers'

useSignatureScheme(quickScheme)

const SOON = 10_000

/** Ann owns a team with two boards, and has adopted a wall that shows the first. */
async function lobby(settings?) {
  const [world, ann, other, device] = teamWorld(['ann', 'other', 'lobby'], settings && { settings })
  await ann.makeTeam()
  const [plan, menu] = [await ann.makeBoard('plan'), await ann.makeBoard('menu')]
  const codes = new JoinCodes(world.clock, () => {})
  const ports = {
    clock: world.clock,
    random: world.random,
    openCodeSocket(code, events) {
      const later = (work) => void world.clock.after(1, work)
      const socket = { send: (data) => later(() => events.message(data)), close() {}, backlog: () => 0 }
      const endpoint = codes.connect(socket, code, {})
      return {
        send: (data) => later(() => endpoint.receive(data)),
        close: () => later(() => endpoint.socketClosed()),
      }
    },
  }
  /** It does what the page does, but for the reload. */
  const wall = {
    screen: null,
    async switchOn() {
      const screen = (wall.screen = new Screen(device.options))
      screen.instructions.subscribe(
        (instructions) => instructions?.isRemoved === false && screen.confirm(false),
      )
      await screen.connect()
    },
    switchOff: () => device.finish(wall.screen.stop()),
    links: () => wall.screen.instructions.get()?.links,
  }
  await wall.switchOn()
  const host = wall.screen.offer(ports)
  await world.pass(100)
  const { code } = host.state.get()
  const find = () => ann.finish(findScreen(code, ports, ann.options).result)
  const set = (show, desk = ann) => new ScreenList(desk.team).set(found.screen, 'Lobby', show)
  const found = await find()
  set(wallOf([plan.room]))
  await world.pass(3000)
  return { world, ann, other, device, wall, plan, menu, found, set, host, code, ports }
}

const viewOf = ({ viewer }) => fragmentOf(viewer)

test.each([20160, 0])(
  'a screen gets only the keys of what it shows (held for %i minutes)',
  async (lingerMinutes) => {
    const { world, ann, device, wall, plan, menu, found, set, code, ports } = await lobby({ lingerMinutes })
    expect(found.symbol).toEqual(wall.screen.symbol.get())
    expect(wall.links()).toEqual([viewOf(plan)])
    let guest
    knock(ports, code, { name: 'Guest', color: 'red' }, (state) => (guest = state))

    async function show(setting) {
      set(setting)
      await world.pass(SOON)
      await wall.screen.forgetOtherBoards()
      const opened = await openByFragment(wall.links()[0], device.options)
      opened.sharing.start()
      await opened.stored.revise((record) => record)
      await opened.close()
      return (await allRecords(device.store)).map(({ fragment }) => fragment)
    }
    expect(await show({ ...wallOf([plan.room]), kind: 'walk-up' })).toEqual([fragmentOf(plan.editor)])
    expect(await show(wallOf([plan.room]))).toEqual([viewOf(plan)])
    expect(await show(wallOf([menu.room]))).toEqual([viewOf(menu)])
    expect(guest).toEqual({ name: 'ended', trouble: 'dismissed' })

    await ann.finish(moveOut(ann.team, await ann.recordOf(menu)))
    await world.pass(SOON)
    expect(wall.links()).toEqual([])
  },
)

// Each wait draws other client ids, which decide between writes to one place.
test.each([8000, 10_000, 20_000])(
  'a screen that was off obeys after a restart, when only a viewer’s tab on no team page is open (%i ms)',
  async (wait) => {
    const { world, ann, other: vic, wall, menu, set } = await lobby()
    await vic.join(ann.team.access.viewer)
    await wall.switchOff()
    set(wallOf([menu.room]))
    await world.pass(wait)
    await ann.quit()
    await vic.leaveHome()
    restart(world)
    await world.pass(3 * SOON)
    await vic.quit()
    await wall.switchOn()
    await world.pass(3000)
    expect(wall.links()).toEqual([viewOf(menu)])
  },
)

test('a screen follows a team’s renewal, and then no longer obeys the removed member', async () => {
  const { world, ann, other: rob, wall, plan, found } = await lobby()
  await rob.join(ann.team.access.editor)
  await world.pass(3000)
  const oldKeys = rob.team.access.editor
  const [{ order: old }] = new ScreenList(rob.team).all()
  await wall.switchOff()
  await ann.remove(rob)
  await world.pass(2 * SOON)
  await wall.switchOn()
  await world.pass(3000)
  const renewed = await ann.currentOf(plan)
  expect(renewed.room).not.toBe(plan.room)
  expect(wall.links()).toEqual([viewOf(renewed)])

  const list = new ScreenList(ann.team)
  const [{ order }] = list.all()
  list.set({ ...found.screen, key: oldKeys.signer.publicKey }, 'Lobby', wallOf([]))
  expect(list.all()[0].order).toBe(order)

  const serial = old.serial + 1e9
  for (const keys of [oldKeys, ann.team.access.viewer]) {
    wall.screen.box.post(signOrder(found.screen.id, { ...old, serial }, keys))
    expect(accessFrom(readFragment(wall.links()[0])).room).toBe(renewed.room)
  }
})

test('two desks that switch a screen apart end up agreeing with it, and a removal wins over a switch', async () => {
  const { world, ann, other: ben, wall, plan, menu, set, found } = await lobby()
  await ben.join(ann.team.access.editor)
  await world.pass(3000)
  set(wallOf([menu.room]))
  set(wallOf([menu.room, plan.room]), ben)
  await world.pass(SOON)
  const [{ show }] = new ScreenList(ann.team).all()
  expect(wall.links()).toHaveLength(show.boards.length)

  new ScreenList(ann.team).remove(found.screen.id)
  set(wallOf([plan.room]), ben)
  await world.pass(SOON)
  expect(wall.screen.instructions.get()).toMatchObject({ isRemoved: true, links: [] })
  expect(new ScreenList(ann.team).all()).toHaveLength(1)
  await wall.switchOff()
  await ann.finish(wall.screen.leaveTeam())
  await world.pass(70_000)
  expect(new ScreenList(ben.team).all()).toEqual([])
})

test('a desk learns when a screen was last on, and neither reports nor reloads grow a document', async () => {
  const { world, ann, wall, found } = await lobby()
  const sizes = () =>
    [wall.screen.box.opened, ann.team.opened].map(({ stored }) => Y.encodeStateAsUpdate(stored.doc).length)
  const before = sizes()
  await ann.quit()
  for (let reload = 0; reload < 20; reload++) {
    await wall.switchOff()
    await wall.switchOn()
    await world.pass(500)
  }
  await world.pass(REPORT_MILLISECONDS + SOON)
  await wall.switchOff()
  const offAt = Date.now()
  await world.pass(60_000)

  await ann.goHome()
  const watch = new ScreenWatch(ann.team)
  const status = () => watch.statuses.get()[found.screen.id]
  await world.pass(1000)
  expect(status().presence).toBe('away')
  expect(offAt - status().at).toBeGreaterThan(0)
  expect(offAt - status().at).toBeLessThan(2 * SOON)
  await wall.switchOn()
  await world.pass(2000)
  expect(status().presence).toBe('here')
  expect(hasObeyed(new ScreenList(ann.team).all()[0], status())).toBe(true)
  expect(sizes()[0]).toBeLessThanOrEqual(before[0] + 16)
  expect(sizes()[1]).toBe(before[1])
  watch.stop()
})
