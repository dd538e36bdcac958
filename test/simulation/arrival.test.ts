import { expect, test } from 'vitest'
import { World } from './world'

test('a newcomer who draws while waiting does not have the board, and does not pass for having it', async () => {
  const world = new World()
  const [early, other] = await world.joinAll('early', 'other')
  await world.settle()
  early.shapes.set('stroke', 1)
  await world.pass(1000)
  await early.reload()
  const late = await world.join('late', 'viewer')
  await world.settle()
  await world.pass(3000)
  for (const { status, shapes } of [early, other, late])
    expect([shapes.size, status.hasBoard, status.copiesElsewhere]).toEqual([1, false, 0])

  const host = await world.join('host', 'owner')
  host.shapes.set('board', 1)
  await world.settle()
  await world.pass(3000)
  expect(world.members.map(({ status, shapes }) => [status.hasBoard, shapes.size])).toEqual(
    Array(4).fill([true, 2]),
  )
  for (const { membership } of world.members) membership.stop()
  await early.reload()
  expect(early.status.hasBoard).toBe(true)
})

/** Comes alone to a room on a server that holds boards, and leaves again. Gives the status that it saw. */
async function visit(world, member, act = () => {}) {
  await member.reload()
  await world.settle([member])
  await act()
  await world.pass(2000)
  const { status } = member
  member.membership.stop()
  await world.pass(1000)
  return status
}

test('a waiting newcomer’s stroke is not held as the board', async () => {
  const world = new World({ lingerMinutes: 5 })
  const early = await world.join('early')
  early.shapes.set('stroke', 1)
  await visit(world, early)
  const late = await world.join('late')
  expect([(await visit(world, late)).hasBoard, late.shapes.size]).toEqual([false, 1])
})

test('a board that was begun while connected is held whole', async () => {
  const world = new World({ lingerMinutes: 5 })
  const author = await world.join('author', 'owner')
  void author.opened.sharing.share()
  await world.until(() => author.status.hold.name === 'held', 2000)
  author.shapes.set('first', 1)
  author.opened.sharing.stop()
  await world.pass(1000)
  expect(await visit(world, await world.join('reader', 'viewer'))).toMatchObject({
    hasBoard: true,
    isPartial: false,
  })
})

test('a held copy with a gap in it is never shown as whole, even after a reload', async () => {
  const world = new World({ lingerMinutes: 5 })
  const [author, regular] = [await world.join('author', 'owner'), await world.join('regular')]
  author.shapes.set('first', 1)
  await world.settle()
  await world.pass(3000)
  regular.membership.stop()
  await visit(world, author, async () => {
    for (const key of ['second', 'third']) {
      author.shapes.set(key, 1)
      await world.pass(2000)
    }
  })
  world.gateway.context.rooms.held.get(world.access.room).envelopes.splice(-2, 1)

  for (let time = 0; time < 2; time++)
    expect(await visit(world, regular)).toMatchObject({ hasBoard: true, isPartial: true })
  const newcomer = await world.join('newcomer')
  expect(await visit(world, newcomer)).toMatchObject({ hasBoard: false, isPartial: true })

  for (const member of [newcomer, author]) await member.reload()
  await world.settle([author, newcomer])
  expect(newcomer.status).toMatchObject({ hasBoard: true, isPartial: false })
})

test('an edit starts a connection that had stopped trying', async () => {
  const world = new World()
  world.stopServer('crash')
  const ana = await world.join('ana', 'owner')
  await world.pass(15 * 60_000)
  expect(ana.status.connection.name).toBe('stopped')
  world.startServer()
  ana.shapes.set('stroke', 1)
  await world.pass(1000)
  expect(ana.status.state).toBe('SYNCED')
})

test('a page that shows again replaces a dead socket within 5 s, and keeps a live one', async () => {
  const world = new World({ relay: 'always' })
  const [ana, ben] = [await world.join('ana', 'owner'), await world.join('ben')]
  await world.settle()
  const atServer = [...world.gateway.channels].find(({ claims }) => claims.subject === ben.device.subject)
  ben.socket.send = atServer.socket.send = () => {}
  ana.shapes.set('while the phone slept', 1)
  const { socket } = ana
  for (const { opened } of [ana, ben]) opened.sharing.retry()
  await world.pass(5000)
  expect([ben.shapes.size, ana.socket === socket]).toEqual([1, true])
})
