import { expect, test } from 'vitest'
import { accessFrom } from '../../app/core/access/keys'
import { readFragment } from '../../app/core/access/link'
import { packInk } from '../../app/core/board/ink'
import { listRecords } from '../../app/core/storage/library/library'
import { memoryStore } from '../../app/core/storage/memory-store'
import { listVersions } from '../../app/core/storage/versions/versions'
import { collectDrawing, offerDrawing } from '../../app/core/walk-up/take-away'
import { estimateWidth } from '../support/estimate-width'
import { Machine } from './clock'
import { addNote, footprintOf, walkUpAt } from './walk-up-kiosk'
import { World } from './world'

const textsOf = ({ board }) =>
  board
    .all()
    .map(({ text }) => text)
    .sort()

async function lobby(hasWebRtc = true) {
  const world = new World({ lingerMinutes: 20160 })
  const owner = await world.join('owner', 'owner')
  const ours = addNote(owner.board, 'ours')
  const member = await world.join('kiosk', 'editor', { hasWebRtc })
  await world.settle()
  await world.pass(5000)
  return { world, owner, member, ours, kiosk: walkUpAt(world, member) }
}

test.each([true, false])(
  'others see each visit, and no document or kiosk keeps a byte of it (direct: %s)',
  async (isDirect) => {
    const { world, owner, member, ours, ...first } = await lobby(isDirect)
    const footprints = async () => [await footprintOf(member), (await footprintOf(owner)).document]
    const before = await footprints()
    let { kiosk } = first
    for (const name of ['Ana', 'Ben']) {
      addNote(kiosk.board, name)
      kiosk.board.edit((edit) => edit.update(ours, { x: 900, text: 'ours no more' }))
      await world.pass(3000)
      expect([textsOf(owner), owner.board.get(ours).x]).toEqual([[name, 'ours no more'], 900])
      kiosk.board.edit((edit) => edit.remove([ours]))
      await world.pass(200)
      expect(textsOf(owner)).toEqual([name])
      kiosk = await kiosk.reset()
      await world.settle()
      expect([textsOf(owner), textsOf(kiosk), owner.board.get(ours).x]).toEqual([['ours'], ['ours'], 0])
    }
    expect(await footprints()).toEqual(before)
    expect(await listVersions(await owner.opened.stored.database())).toHaveLength(2)
  },
)

test('a viewer who comes in mid-visit sees it, and so does the kiosk after a reload', async () => {
  const { world, member, ours, kiosk } = await lobby()
  kiosk.board.edit((edit) => edit.update(ours, { text: 'yours' }))
  addNote(kiosk.board, 'Ana')
  await world.pass(100)
  const interrupted = kiosk.draft.unsaved()
  await member.reload()
  const again = walkUpAt(world, member, interrupted)
  const wall = await world.join('wall', 'viewer')
  await world.pass(5000)
  expect([textsOf(wall), again.visit.drawing.get().length]).toEqual([['Ana', 'yours'], 1])
  await again.reset()
  expect(textsOf(wall)).toEqual(['ours'])
})

test.each(['reset', 'power cut'])(
  'what the team does in mid-visit outlasts a %s, in a visitor’s note too',
  async (end) => {
    const { world, owner, member, ours, kiosk } = await lobby()
    const [liked] = ['Idea', 'rude'].map((text) => addNote(kiosk.board, text))
    kiosk.board.edit((edit) => edit.update(ours, { text: 'not ours' }))
    await world.pass(500)
    owner.board.edit((edit) => {
      edit.update(liked, { text: 'Idea: yes' })
      edit.update(ours, { text: 'not ours, all' })
    })
    await world.pass(500)
    addNote(kiosk.board, 'later')
    await world.settle()
    expect(textsOf(owner)).toEqual(['Idea: yes', 'later', 'not ours, all', 'rude'])

    if (end === 'power cut') await member.reload()
    const next = await (end === 'reset' ? kiosk : walkUpAt(world, member)).reset()
    await world.settle()
    for (const one of [owner, next]) expect(textsOf(one)).toEqual(['Idea: yes', 'ours, all'])
    expect(owner.doc.getMap('visits').size).toBe(0)
  },
)

/** Runs something on a device of its own, while time passes. */
async function on(world, name, work) {
  const clock = new Machine(world.clock, 0)
  const openSocket = (room, events) => world.network.openSocket(name, clock, room, events)
  let isDone = false
  const result = work({
    network: { openSocket, openLink: null },
    clock,
    measure: estimateWidth,
    onError: expect.fail,
  })
  result.catch(() => {}).then(() => (isDone = true))
  for (const end = world.clock.now() + 120_000; !isDone;) {
    expect(world.clock.now(), `${name} is still waiting`).toBeLessThan(end)
    await world.pass(50)
    await new Promise(setImmediate)
  }
  return result
}

async function offer(world, board, shapes = board.all()) {
  const offered = await on(world, 'screen', (surroundings) => offerDrawing(shapes, surroundings))
  await world.pass(100)
  await offered.close()
  return offered.fragment
}

const collect = (world, code, store = memoryStore()) =>
  on(world, 'phone', (surroundings) => collectDrawing(code, store, surroundings))

test('a visitor gets a board of their own with just their drawing, after the reset too, and not after an hour', async () => {
  const { world, member, kiosk } = await lobby()
  addNote(kiosk.board, 'Ana')
  await world.pass(100)
  const code = await offer(world, kiosk.board, kiosk.board.getMany(kiosk.visit.drawing.get()))
  await kiosk.reset()
  const phone = await world.join('phone', 'viewer', { access: accessFrom(readFragment(code)) })
  await phone.opened.close()
  const own = await collect(world, code, phone.store)
  await phone.open(accessFrom(readFragment(own)))
  expect([textsOf(phone), phone.seat.access.role]).toEqual([['Ana'], 'owner'])
  expect((await listRecords(phone.store)).flatMap(({ rooms }) => rooms)).not.toContain(
    member.seat.access.room,
  )
  expect(await listRecords(member.store)).toHaveLength(1)

  for (const one of world.members) await one.opened.close()
  await world.pass(3700_000)
  await expect(collect(world, code)).rejects.toThrow('no longer there')
})

test('drawings that wait to be fetched make way for each other, and never for a board', async () => {
  const world = new World({ lingerMinutes: 20160, maxLingerMb: 1 })
  const owner = await world.join('owner', 'owner')
  const ink = packInk(Array.from({ length: 500 }, (_, x) => ({ x: x * 99, y: (x % 2) * 99, pressure: 0.5 })))
  owner.board.edit((edit) => edit.add(Array.from({ length: 35 }, () => ({ type: 'pen', ...ink }))))
  owner.opened.sharing.markShared()
  const codes = []
  while (codes.length < 14) codes.push(await offer(world, owner.board))
  expect(owner.status.hold.name).toBe('held')
  await expect(collect(world, codes[11])).rejects.toThrow('no longer there')
  await collect(world, codes[13])
})
