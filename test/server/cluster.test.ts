import { randomBytes } from 'node:crypto'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { linkTo } from '../../app/core/access/address'
import { newBoardAccess } from '../../app/core/access/keys'
import { JoinCodeHost } from '../../app/core/sync/join-code/host'
import { HeadlessMember } from '../support/headless-member'
import { Member } from '../support/member'
import { joinCodePorts, knockAndWait } from './node-ports'
import { startProxy } from './proxy'
import { lacks, removeScratch } from './scratch'
import { serve } from './serve'

afterAll(removeScratch)

test.skipIf(lacks('nginx'))(
  'behind nginx, three processes serve rooms, codes and renewals, and killing one mid-drawing loses nothing (needs nginx)',
  async () => {
    const servers = await Promise.all([1, 2, 3].map(() => serve('--lease-seconds 2')))
    const proxy = await startProxy('nginx-cluster.conf', { upstreams: servers.map(({ port }) => port) })
    onTestFinished(proxy.stop)
    async function join(grant) {
      const member = await new HeadlessMember(proxy, linkTo(grant, proxy.origin), 'Someone').join()
      onTestFinished(() => member.leave())
      return member
    }
    async function openRoom() {
      const access = newBoardAccess(randomBytes)
      const host = new JoinCodeHost(joinCodePorts(proxy), () => access)
      onTestFinished(() => host.close())
      host.knockers.listen(([first]) => first && host.admit(first, 'editor'))
      host.open()
      const invite = async () => {
        await expect.poll(() => host.state.get().name).toBe('open')
        return join((await knockAndWait(joinCodePorts(proxy), host.state.get().code)).grant)
      }
      return { access, invite, members: [await join(access.own), await invite()] }
    }
    const rooms = await Promise.all(Array.from({ length: 16 }, openRoom))
    const hosts = ({ access }, event = 'joined') =>
      servers.filter(({ log }) => log.some((line) => line.board_id === access.room && line.event === event))
    await expect.poll(() => rooms.map((room) => hosts(room, 'renewed').length)).toEqual(rooms.map(() => 1))
    expect(rooms.map((room) => hosts(room).length)).toEqual(rooms.map(() => 1))
    expect(new Set(rooms.flatMap((room) => hosts(room))).size).toBeGreaterThan(1)

    const [victim] = hosts(rooms[0])
    const path = `${proxy.origin}/rooms/${rooms[0].access.room}`
    const processNow = async () => (await fetch(path)).text()
    const lost = await processNow()
    for (let stroke = 0; stroke < 10; stroke++) {
      for (const { doc } of rooms.flatMap(({ members }) => members)) doc.getArray('strokes').push([stroke])
      await (stroke === 5 ? victim.stop('SIGKILL') : fetch(`${proxy.origin}/healthz`))
    }

    const counts = () =>
      rooms.flatMap(({ members }) => members.map(({ doc }) => doc.getArray('strokes').length))
    await expect.poll(() => new Set(counts())).toEqual(new Set([20]))
    for (const room of rooms) room.members.push(await room.invite())
    for (const { members } of rooms)
      expect(new Set(members.map(({ session }) => session.digest())).size).toBe(1)
    // What a client compares, to notice that its room belongs elsewhere.
    const { process } = await new Member(proxy, rooms[0].access).next('challenge')
    expect([process === lost, process]).toEqual([false, await processNow()])
  },
)
