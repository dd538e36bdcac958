import { randomBytes } from 'node:crypto'
import { decode } from '@msgpack/msgpack'
import { expect, test } from 'vitest'
import { blobHashOf } from '../../app/core/access/blob-hash'
import { rereadEnvelope, sealEnvelope } from '../../app/core/access/envelope'
import { eraseDeleted } from '../../app/core/board/recovery'
import { isAtRest } from '../../app/core/sync/status'
import { digestOf } from '../../app/core/yjs/digest'
import { IDLE } from '../../app/core/board/activity'
import { LATEST } from '../../app/core/board/text/letters'
import { newId } from '../../app/core/board/new-id'
import { useSignatureScheme } from '../../signaling/protocol/signature'
import { quickScheme } from './quick-signature'
import { ownerAccess, World } from './world'

useSignatureScheme(quickScheme)

const DAY = 24 * 3600_000
const holding = (settings = {}) => new World({ lingerMinutes: 20_160, ...settings })
const note = (member, text) => member.board.edit((edit) => edit.add([{ type: 'note', x: 0, y: 0, text }]))[0]
const textsOf = (member) =>
  member.board
    .all()
    .flatMap(({ text }) => text || [])
    .sort()
const share = (member) => void member.opened.sharing.share().catch(() => {})
const heldOf = (world, { room } = world.access) => world.gateway.context.rooms.held.get(room)

function addPicture(member, size) {
  const bytes = new Uint8Array(randomBytes(size))
  const blob = blobHashOf(bytes)
  void member.opened.stored.blobs.put(blob, new Blob([bytes], { type: 'image/webp' }))
  const image = { blob, width: 10, height: 10 }
  const [id] = member.board.edit((edit) =>
    edit.add([{ type: 'image', x: 0, y: 0, width: 10, height: 10, image }]),
  )
  return { id, blob, bytes }
}

/** Reading a picture takes real time, so this gives the event loop turns too. */
async function rest(world, ...members) {
  for (let turn = 0; turn < 1000; turn++) {
    await new Promise(setImmediate)
    await world.pass(50)
    if (members.every(({ status }) => isAtRest(status) && status.hold.name !== 'private')) return
  }
  throw new Error(`Not at rest: ${JSON.stringify(members.map(({ status }) => [status.state, status.hold]))}`)
}

async function leave(world, member) {
  await member.opened.close()
  await world.pass(1000)
}

/** Opens the board alone, acts, and closes it again. Gives the status that it came to. */
async function visit(world, member, act = () => {}) {
  await member.reload()
  await rest(world, member)
  act()
  await rest(world, member)
  const { status } = member
  await leave(world, member)
  return status
}

async function sharedBy(world, act = (owner) => note(owner, 'first'), name = 'ana', access = world.access) {
  const owner = await world.join(name, 'owner', { access })
  await act(owner)
  share(owner)
  await rest(world, owner)
  return owner
}

async function restart(world) {
  world.stopServer('crash')
  world.startServer()
}

test('two people who are never online together pass a board with pictures back and forth', async () => {
  const world = holding()
  let pictures
  const ana = await sharedBy(world, (owner) => {
    note(owner, 'first')
    pictures = [1, 32_727, 32_728, 200_000].map((size) => addPicture(owner, size))
  })
  await leave(world, ana)
  await world.pass(13 * DAY)

  const ben = await world.join('ben')
  await rest(world, ben)
  expect(ben.status).toMatchObject({
    hasBoard: true,
    isInStep: true,
    hold: { name: 'held', missingPictures: 0 },
  })
  for (const { blob, bytes } of pictures) {
    const got = await ben.opened.stored.blobs.get(blob)
    expect([got.type, Buffer.from(await got.arrayBuffer()).equals(bytes)]).toEqual(['image/webp', true])
  }
  note(ben, 'written as the tab closes')
  expect(ben.status.hold.name).toBe('sending')
  await leave(world, ben)
  await world.pass(13 * DAY)

  expect(await visit(world, ana)).toMatchObject({ isInStep: true, hold: { name: 'held' } })
  expect(textsOf(ana)).toEqual(['first', 'written as the tab closes'])
  const overheard = Buffer.concat(world.network.overheard)
  for (const secret of [
    'first',
    'tab closes',
    pictures[3].blob,
    pictures[3].bytes.subarray(500, 516),
    ana.session.digest(),
  ])
    expect(overheard.includes(secret)).toBe(false)
  expect(world.relayedBytes).toBe(0)

  await world.pass(14 * DAY)
  expect([world.gateway.heldBytes, world.gateway.heldCount]).toEqual([0, 0])
})

test('a board that was never shared stays on its device', async () => {
  const world = holding()
  const ana = await world.join('ana', 'owner')
  note(ana, 'private')
  addPicture(ana, 1000)
  await world.pass(60_000)
  expect(ana.status).toMatchObject({ hold: { name: 'private' }, isInStep: true })
  await leave(world, ana)
  const types = new Set(world.network.overheard.map((data) => decode(data).type))
  expect([[...types].sort(), world.gateway.heldBytes]).toEqual([['join', 'pong', 'prove'], 0])
})

test.each(['its link is copied', 'another device comes'])(
  'a draft that was deleted before %s never leaves the device, and undo still brings it back',
  async (how) => {
    const world = holding()
    const ana = await world.join('ana', 'owner')
    note(ana, 'kept')
    const drafts = [note(ana, 'rude draft'), addPicture(ana, 1000).id]
    ana.board.edit((edit) => edit.remove(drafts))
    await world.pass(1000)
    if (how === 'its link is copied') share(ana)
    const ben = await world.join('ben', 'viewer')
    await rest(world, ana, ben)

    const given = [
      ...heldOf(world).envelopes.map(({ data }) => data),
      ...ben.envelopeStoreFor(world.access.room).envelopes,
    ]
    const opened = Buffer.concat(given.map((envelope) => rereadEnvelope(world.access, envelope).update))
    expect([opened.includes('kept'), opened.includes('rude'), heldOf(world).pictures.size]).toEqual([
      true,
      false,
      0,
    ])
    expect(ben.board.deleted()).toEqual([])

    ana.board.history.undo()
    await world.settle()
    expect(textsOf(ben)).toEqual(['kept', 'rude draft'])
  },
)

test('what is deleted for good goes from the held copy too, even if that was done offline', async () => {
  const world = holding()
  let ids
  const ana = await sharedBy(world, (owner) => (ids = [note(owner, 'a secret'), addPicture(owner, 1000).id]))
  const isHeld = () =>
    heldOf(world).envelopes.some(({ data }) =>
      Buffer.from(rereadEnvelope(world.access, data).update).includes('a secret'),
    )
  ana.board.edit((edit) => edit.remove(ids))
  await rest(world, ana)
  expect([isHeld(), heldOf(world).pictures.size]).toEqual([true, 1])
  ana.session.connection.stop()
  eraseDeleted(ana.board, new Set(ids))
  await visit(world, ana)
  expect([isHeld(), heldOf(world).pictures.size]).toEqual([false, 0])
})

test('after a restart nobody is told that they are in step, until someone else has been', async () => {
  const world = holding()
  const ana = await sharedBy(world)
  await leave(world, ana)
  const ben = await world.join('ben')
  await visit(world, ben, () => note(ben, 'second'))
  await restart(world)

  const cy = await world.join('cy')
  expect(await visit(world, cy)).toMatchObject({
    hasBoard: false,
    isInStep: false,
    hold: { name: 'incomplete' },
  })
  for (let time = 0; time < 2; time++)
    expect(await visit(world, ana)).toMatchObject({ isInStep: false, hold: { name: 'held' } })
  expect(ana.opened.stored.record.get().inStepAt).toBeGreaterThan(0)

  await visit(world, ben)
  for (const member of [ana, cy]) {
    expect(await visit(world, member)).toMatchObject({ hasBoard: true, isInStep: true })
    expect(textsOf(member)).toEqual(['first', 'second'])
  }
})

test('handing a stale board to a newcomer does not put a device in step', async () => {
  const world = holding()
  const ana = await sharedBy(world)
  await leave(world, ana)
  const ben = await world.join('ben')
  await visit(world, ben, () => note(ben, 'second'))
  await restart(world)
  const { inStepAt } = ana.opened.stored.record.get()

  const cy = await world.join('cy')
  await ana.reload()
  await rest(world, ana, cy)
  await world.pass(5000)
  expect(textsOf(cy)).toEqual(['first'])
  await leave(world, cy)
  expect(ana.status.isInStep).toBe(false)
  await leave(world, ana)

  expect(await visit(world, ana)).toMatchObject({ isInStep: false })
  expect(ana.opened.stored.record.get().inStepAt).toBe(inStepAt)
})

test('a viewer fills an empty server again, pictures included, and only once', async () => {
  const world = holding()
  let picture
  const ana = await sharedBy(world, (owner) => (picture = addPicture(owner, 100_000)))
  const kiosk = await world.join('kiosk', 'viewer')
  for (const text of ['a', 'b', 'c']) {
    note(ana, text)
    await rest(world, ana, kiosk)
  }
  await leave(world, ana)
  await leave(world, kiosk)
  await restart(world)
  expect(await visit(world, kiosk)).toMatchObject({ hold: { name: 'held' } })
  const { heldBytes } = world.gateway
  await visit(world, kiosk)
  expect(world.gateway.heldBytes).toBe(heldBytes)

  const ben = await world.join('ben')
  await rest(world, ben)
  expect([ben.status.hasBoard, textsOf(ben)]).toEqual([true, ['a', 'b', 'c']])
  expect(await ben.opened.stored.blobs.has(picture.blob)).toBe(true)
})

test('a viewer can neither add an envelope of its own, take one away, nor spoil a picture for good', async () => {
  const world = holding()
  let picture
  const ana = await sharedBy(world, (owner) => (picture = addPicture(owner, 1000)))
  const viewer = await world.join('viewer', 'viewer')
  await rest(world, viewer)
  await leave(world, ana)
  const held = heldOf(world)
  const [[name], [{ data: first }], before] = [held.pictures.keys(), held.envelopes, held.summary]
  const { line } = viewer.session.room.keeper
  const put = async (data, more) => {
    const answer = line.ask({ type: 'held-put', size: data.length, at: 0, data, ...more })
    await world.pass(100)
    return (await answer).problem
  }
  const claim = { copy: before.copy, after: before.head, isWhole: true, state: 'false', replaces: 0 }
  const foreign = sealEnvelope(ownerAccess(2), { kind: 'whole', update: new Uint8Array(2) }, world.random)
  for (const forged of [foreign, world.random(300), first.with(200, ~first[200])])
    expect(await put(forged, { claim })).toBe('forged')
  expect(await put(world.random(100), { picture: name })).toBe('busy')
  line.send({ type: 'held-switch', turn: 1 })
  line.send({ type: 'held-forget', copy: before.copy, after: before.head, pictures: [name] })
  expect(await put(first, { claim })).toBeUndefined()
  expect([held.envelopes.length, held.summary.state, held.turn, held.pictures.size]).toEqual([2, null, 0, 1])

  held.forgetPicture(name)
  expect(await put(world.random(100), { picture: name })).toBeUndefined()
  await leave(world, viewer)
  const ben = await world.join('ben')
  expect(await visit(world, ben)).toMatchObject({ hold: { name: 'held', missingPictures: 1 } })
  await visit(world, ana)
  await ben.reload()
  await rest(world, ben)
  expect(await ben.opened.stored.blobs.has(picture.blob)).toBe(true)
})

test('the owner’s switch drops the copy, holds against a member who has not heard, and outlasts a restart', async () => {
  const world = holding()
  const ana = await sharedBy(world)
  const ben = await world.join('ben')
  await visit(world, ben)
  ana.opened.sharing.allowHolding(false)
  await world.pass(1000)
  await expect(ana.opened.sharing.share()).rejects.toThrow('Not held on the server')
  await leave(world, ana)
  expect(await visit(world, ben)).toMatchObject({ hold: { name: 'off' }, isInStep: false })
  expect(world.gateway.heldCount).toBe(0)

  await restart(world)
  await visit(world, ben, () => note(ben, 'unaware'))
  await visit(world, ana)
  expect([world.gateway.heldCount, textsOf(ana)]).toEqual([0, ['first', 'unaware']])
  expect(await visit(world, ana, () => ana.opened.sharing.allowHolding(true))).toMatchObject({
    hold: { name: 'held' },
  })
  expect(await visit(world, ben)).toMatchObject({ hold: { name: 'held' } })
})

test('a reset of the links drops the old copy, and the new room is filled', async () => {
  const world = holding()
  const ana = await sharedBy(world)
  void ana.opened.sharing.resetLinks([])
  await world.until(() => ana.seat.access.room !== world.access.room, 10_000)
  await rest(world, ana)
  expect([heldOf(world), heldOf(world, ana.seat.access).summary.isWhole, ana.status.isInStep]).toEqual([
    undefined,
    true,
    true,
  ])
})

test('when memory is short the address that holds most loses its largest board, and gets it back when there is space', async () => {
  const world = holding({ maxLingerMb: 1 })
  const fill = async (name, number, bytes) => {
    const owner = await sharedBy(
      world,
      ({ shapes }) => shapes.set('x', new Uint8Array(bytes)),
      name,
      ownerAccess(number),
    )
    const { hold } = owner.status
    await leave(world, owner)
    return hold.name
  }
  const kept = () => [1, 2, 3, 4, 5, 6].filter((number) => heldOf(world, ownerAccess(number))?.head)
  expect([
    await fill('ana', 1, 200_000),
    await fill('hog', 2, 300_000),
    await fill('hog', 3, 400_000),
  ]).toEqual(Array(3).fill('held'))
  expect([await fill('hog', 4, 500_000), await fill('hog', 5, 1_100_000), kept()]).toEqual([
    'full',
    'too-large',
    [1, 2, 3],
  ])
  expect([await fill('ben', 6, 300_000), kept()]).toEqual(['held', [1, 2, 6]])

  await world.pass(14 * DAY)
  expect(await visit(world, world.members[2])).toMatchObject({ hold: { name: 'held' } })
})

test('a board that outgrows the server is dropped, and is not passed off as current', async () => {
  const world = holding({ maxLingerMb: 1 })
  const ana = await sharedBy(world)
  const ben = await world.join('ben')
  await visit(world, ben)
  ana.shapes.set('large', new Uint8Array(1_100_000))
  await rest(world, ana)
  await expect(Promise.all([ana.opened.sharing.share(), rest(world, ana)])).rejects.toThrow(
    'Too large to hold',
  )
  await leave(world, ana)
  expect((await visit(world, await world.join('cy'))).hasBoard).toBe(false)
  for (let time = 0; time < 2; time++) expect((await visit(world, ben)).isInStep).toBe(false)
})

test('pictures that do not fit leave the rest held, and deleting one makes space', async () => {
  const world = holding({ maxLingerMb: 1 })
  let pictures
  const ana = await sharedBy(
    world,
    (owner) => (pictures = [600_000, 600_000].map((size) => addPicture(owner, size))),
  )
  expect([ana.status.hold.name, heldOf(world).pictures.size]).toEqual(['too-large', 1])
  ana.board.edit((edit) => edit.remove([pictures[0].id]))
  for (let turn = 0; turn < 100; turn++) await Promise.all([new Promise(setImmediate), world.pass(200)])
  expect(ana.status.hold).toMatchObject({ name: 'held', missingPictures: 0 })
})

test('a key costs under 300 bytes on a large board, and the copy stays in proportion', async () => {
  const world = holding({ relay: 'always' })
  const ana = await sharedBy(world, ({ shapes }) => shapes.set('large', new Uint8Array(1_000_000)))
  const others = [await world.join('ben'), await world.join('cy', 'viewer')]
  await rest(world, ...others)
  const heldTraffic = () =>
    world.network.overheard
      .filter((data) => decode(data).type.startsWith('held'))
      .reduce((sum, { length }) => sum + length, 0)
  const noteId = newId()
  const [before, heldBefore] = [world.network.sentBy.get('ana'), heldTraffic()]
  for (let key = 0; key < 1000; key++) {
    ana.doc.getText('typed').insert(key, 'x')
    const letter = { client: ana.doc.clientID, clock: LATEST }
    ana.session.setActivity({ ...IDLE, caret: { id: noteId, start: letter, end: letter } })
    await world.pass(200)
  }
  await rest(world, ana, ...others)
  expect((heldTraffic() - heldBefore) / 1000).toBeLessThan(60)
  expect((world.network.sentBy.get('ana') - before) / 1000).toBeLessThan(300)
  expect(heldOf(world).envelopes.length).toBeLessThan(70)

  for (let time = 0; time < 12; time++) {
    ana.shapes.set('rewritten', new Uint8Array(250_000))
    await rest(world, ana)
  }
  expect(world.gateway.heldBytes).toBeLessThan(3_000_000)
  const late = await world.join('late')
  for (const member of [ana, ...others]) await member.opened.close()
  await rest(world, late)
  expect(late.session.digest()).toBe(ana.session.digest())
})

test('a key costs a relayed editor under 330 bytes on a small board and a large, with viewers who reload', async () => {
  async function bytesForKey(boardBytes) {
    const world = holding({ relay: 'always' })
    const ana = await sharedBy(world, ({ shapes }) => shapes.set('board', new Uint8Array(boardBytes)))
    const viewers = []
    for (const name of ['ben', 'cy', 'dee']) viewers.push(await world.join(name, 'viewer'))
    await rest(world, ...viewers)
    const [before, typed] = [world.network.sentBy.get('ana'), ana.doc.getText('typed')]
    for (let key = 1; key <= 420; key++) {
      if (key % 7 === 0) typed.delete(typed.length - 1, 1)
      else typed.insert(typed.length, 'x')
      await world.pass(key % 70 === 0 ? 4000 : 200)
      if (key === 210) for (const viewer of viewers) await viewer.reload()
    }
    for (const viewer of viewers) {
      expect(viewer.envelopeStoreFor(world.access.room).envelopes.length).toBeLessThan(100)
      expect(digestOf(viewer.session.room.replica.kept.replay())).toBe(ana.session.digest())
    }
    return (world.network.sentBy.get('ana') - before) / 420
  }
  const [small, large] = [await bytesForKey(20_000), await bytesForKey(500_000)]
  expect(large).toBeLessThan(330)
  expect(large - small).toBeLessThan(3)
})

test('while changes keep coming one editor gives them all, and no other reads them back', async () => {
  const world = holding({ relay: 'always' })
  const ana = await sharedBy(world, ({ shapes }) => shapes.set('first', 1))
  const others = [await world.join('ben'), await world.join('cy')]
  await rest(world, ana, ...others)
  const type = async (keys) => {
    for (let key = 0; key < keys; key++) {
      ana.doc.getText('typed').insert(0, 'x')
      await world.pass(500)
    }
  }
  await type(20)
  const { length } = world.network.overheard
  await type(120)
  expect(world.network.overheard.slice(length).filter((data) => decode(data).type === 'held-read')).toEqual(
    [],
  )
})

test('a viewer’s envelopes stay few and whole through typing with pauses, without new copies of the board', async () => {
  const world = holding({ relay: 'always', lingerMinutes: 0 })
  const ana = await world.join('ana', 'owner')
  ana.shapes.set('large', new Uint8Array(300_000))
  const viewer = await world.join('cy', 'viewer')
  await world.settle()
  const before = world.network.sentBy.get('ana')
  for (let key = 0; key < 800; key++) {
    const typed = ana.doc.getText('typed')
    if (key % 7 === 6) typed.delete(0, 1)
    else typed.insert(typed.length, 'x')
    await world.pass(key % 100 === 99 ? 6000 : 200)
  }
  await world.settle()
  expect((world.network.sentBy.get('ana') - before) / 800).toBeLessThan(400)
  const { stored } = viewer.opened
  expect(stored.envelopeStoreFor(stored.access.get()).envelopes.length).toBeLessThanOrEqual(300)

  const digest = ana.session.digest()
  await ana.opened.close()
  await world.pass(1000)
  await restart(world)
  const late = await world.join('late')
  expect(await world.until(() => late.session.digest() === digest, 60_000)).toBe(true)
})

test('relayed newcomers take the board from the server, while small changes pass a slow upload', async () => {
  const world = holding({ relay: 'always' })
  world.network.limit('ana', { up: 200_000 })
  const ana = await world.join('ana', 'owner')
  ana.shapes.set('large', new Uint8Array(1_500_000))
  addPicture(ana, 300_000)
  share(ana)
  await world.until(() => world.network.carried > 100_000, 60_000, 10)
  const guests = await world.joinAll('a', 'b', 'c', 'd', 'e')
  await world.pass(1500)
  const receipt = ana.status.lastReceipt
  ana.shapes.set('small', 1)
  await world.pass(700)
  expect([ana.status.lastReceipt === receipt, heldOf(world).head]).toEqual([false, 0])
  expect(guests[0].status.download).toBeGreaterThan(0)
  await rest(world, ana, ...guests)
  await world.settle()
  expect(world.network.sentBy.get('ana')).toBeLessThan(2 * 1_800_000)
})

test('a download from the server goes on from where the connection dropped', async () => {
  const world = holding()
  let picture
  const ana = await sharedBy(world, (owner) => {
    owner.shapes.set('large', new Uint8Array(1_000_000))
    picture = addPicture(owner, 1_000_000)
  })
  await leave(world, ana)
  const before = world.network.sentBy.get('server')
  const sent = () => world.network.sentBy.get('server') - before
  world.network.limit('ben', { down: 200_000 })
  const ben = await world.join('ben')
  for (const bytes of [700_000, 1_700_000]) {
    expect(await world.until(() => sent() > bytes, 30_000, 10)).toBe(true)
    ben.socket.end()
  }
  await rest(world, ben)
  expect([await ben.opened.stored.blobs.has(picture.blob), sent() < 2_300_000]).toEqual([true, true])
})

test('a visit with no news downloads nothing', async () => {
  const world = holding()
  const ana = await sharedBy(world, ({ shapes }) => shapes.set('large', new Uint8Array(500_000)))
  await leave(world, ana)
  const ben = await world.join('ben')
  await visit(world, ben, () => note(ben, 'news'))
  const before = world.network.sentBy.get('server')
  await visit(world, ana)
  await visit(world, ben)
  expect([textsOf(ana), world.network.sentBy.get('server') - before < 5000]).toEqual([['news'], true])
})
