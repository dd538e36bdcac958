import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { buildIdOf } from '../../../signaling/build-id'
import { PROTOCOL_VERSION } from '../../../signaling/protocol/limits'
import { pack } from '../../../signaling/protocol/wire'
import { World } from '../../simulation/world'

/** Its greeting has nothing in common with today's but the type and the version. */
function upgradeServer(world) {
  world.network.gateway = {
    connect(socket) {
      socket.send(pack({ type: 'challenge', version: PROTOCOL_VERSION + 1, riddle: 'new' }))
      return { receive() {}, socketClosed() {} }
    },
  }
}

test('a client that meets another version says so and stops, and a server logs what it is told', async () => {
  const world = new World()
  upgradeServer(world)
  const member = await world.join('Ana')
  await world.pass(1000)
  expect(member.status.connection).toEqual({ name: 'stopped', trouble: 'version' })

  const socket = { send() {}, backlog: () => 0, close() {}, destroy() {} }
  world.gateway.connect(socket, world.access.room).receive(world.network.overheard[0])
  expect(world.logged('incompatible')).toMatchObject([{ client_version: PROTOCOL_VERSION }])
})

test('a client that never gives up outlasts a day without a server, and a server of another version', async () => {
  const world = new World()
  world.stopServer('crash')
  const [kiosk, laptop] = [await world.join('Kiosk'), await world.join('Laptop')]
  kiosk.session.connection.neverGiveUp()
  await world.pass(24 * 3600_000)
  upgradeServer(world)
  await world.until(() => kiosk.status.connection.trouble === 'version', 60_000)
  expect(kiosk.status.connection).toMatchObject({ name: 'waiting', trouble: 'version' })

  world.startServer()

  await world.settle([kiosk])
  expect(laptop.status.connection.name).toBe('stopped')
})

test('the build id follows every built file', () => {
  const folder = mkdtempSync(join(tmpdir(), 'meshboard-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  mkdirSync(join(folder, 'assets'))
  const idAfter = (path, text) => (writeFileSync(join(folder, path), text), buildIdOf(folder))
  const ids = [idAfter('index.html', 'a'), idAfter('index.html', 'b'), idAfter('assets/x-1.js', '')]
  expect(new Set(ids).size).toBe(3)
  expect(idAfter('index.html', 'b')).toBe(ids[2])
})
