import { expect, test } from 'vitest'
import { Deletions } from '../../app/core/board/document/deletions'
import { findEarlierCopy } from '../../app/core/storage/library/earlier-copy'
import { listBoards } from '../../app/core/storage/library/library'
import { listVersions } from '../../app/core/storage/versions/versions'
import { Allowance } from '../../signaling/protocol/allowance'
import { RATES } from '../../signaling/guard/limits'
import { revocationStatement } from '../../signaling/protocol/proof'
import { pack } from '../../signaling/protocol/wire'
import { ownerAccess, World } from './world'

const addNote = ({ board }, id, text = id) =>
  board.edit((edit) => edit.add([{ id, type: 'note', x: 0, y: 0, width: 99, height: 99, text }]))
const remove = ({ board }, id) => board.edit((edit) => edit.remove([id]))
const change = ({ board }, id, patch) => board.edit((edit) => edit.update(id, patch))
const type = (member, id, more) => change(member, id, { text: member.board.get(id).text + more })
const textsOf = ({ board }) =>
  board
    .all()
    .map(({ text }) => text)
    .sort()

function restart(world) {
  world.stopServer('crash')
  world.startServer()
}

async function team() {
  const world = new World()
  const owner = await world.join('owner', 'owner')
  const [kept, away, removed] = await world.joinAll('kept', 'away', 'removed')
  for (const id of ['one', 'two', 'three']) addNote(owner, id)
  await world.settle()
  await away.opened.close()
  await world.pass(1000)
  async function reset() {
    owner.membership.resetLinks([kept.device.subject]).catch(() => {})
    await world.pass(1000)
  }
  return { world, reset, owner, kept, away, removed }
}

/** The server forgets the reset while nobody is there to remind it, and the removed person lies in wait. */
async function reopenOldRoom({ world, owner, kept }, ...returning) {
  for (const { opened } of [owner, kept]) await opened.close()
  restart(world)
  const intruder = await world.join('intruder')
  for (const member of returning) await member.reload()
  await world.settle([intruder, ...returning])
  return intruder
}

async function comeBack({ world, owner }, member) {
  await owner.reload()
  await member.openLinkOf(owner.seat.access)
  await world.pass(5000)
  await world.settle([owner, member])
}

test.each(['owner', 'kept', 'newcomer'])(
  'the %s keeps the old room closed on a server that has restarted',
  async (who) => {
    const { world, reset, owner, kept, away } = await team()
    await reset()
    const newcomer = await world.join('newcomer', 'viewer', { access: owner.seat.access })
    await world.settle([owner, kept, newcomer])
    for (const { name, opened } of [owner, kept, newcomer]) if (name !== who) await opened.close()
    restart(world)
    await world.pass(5000)

    await away.reload()
    await world.pass(1000)
    expect(away.seat.isOut).toBe(true)
  },
)

test('a member who stays connected keeps it closed, though only the old room’s process restarts', async () => {
  const { world, reset, away } = await team()
  await reset()
  world.gateway.context.rooms.forgetAll()
  await world.pass(11 * 60_000)
  await away.reload()
  await world.pass(1000)
  expect(away.seat.isOut).toBe(true)
})

test('a reminder closes an old room that is in use again', async () => {
  const people = await team()
  await people.reset()
  const intruder = await reopenOldRoom(people, people.away)
  await people.kept.reload()
  await people.world.pass(1000)
  expect([intruder.seat.isOut, people.away.seat.isOut]).toEqual([true, true])
})

test('from an old room only what the returning person did is carried over', async () => {
  const people = await team()
  const { world, owner, away } = people
  await people.reset()
  const intruder = await reopenOldRoom(people, away)
  const turns = [
    () => [addNote(away, 'mine'), addNote(intruder, 'theirs'), remove(intruder, 'one')],
    () => [type(intruder, 'two', ' bad'), change(intruder, 'two', { x: 7, fill: 'red' })],
    () => [type(away, 'two', ' good'), change(away, 'two', { x: 50 }), type(away, 'theirs', '!')],
    () => [remove(away, 'three'), change(intruder, 'two', { x: 9 })],
    () => intruder.board.edit((edit) => edit.erase(['mine', 'two'])),
    () => addNote(away, 'last'),
  ]
  for (const turn of turns) {
    turn()
    await world.settle([away, intruder])
  }

  await comeBack(people, away)

  expect(textsOf(owner)).toEqual(['last', 'mine', 'one', 'two good'])
  expect(owner.board.get('two')).toMatchObject({ x: 50, fill: owner.board.get('one').fill })
  expect(await listBoards(away.store)).toHaveLength(1)
  expect(away.opened.stored.hasLeftBehind.get()).toBe(true)
  const versions = await listVersions(await away.opened.stored.database())
  expect(versions.map(({ name }) => name)).toContain('Your copy from before the new link')
})

test('nor are a removed person’s deletions, when the returning person’s tab has swept them away', async () => {
  const people = await team()
  const { world, owner, away } = people
  const [stroke] = owner.board.edit((edit) => edit.add([{ type: 'rectangle', width: 9, height: 9 }]))
  await away.reload()
  await world.settle()
  await away.opened.close()
  await world.pass(1000)
  await people.reset()
  const intruder = await reopenOldRoom(people, away)
  const chaff = intruder.board.edit((edit) =>
    edit.add(Array(1000).fill({ type: 'rectangle', width: 9, height: 9 })),
  )
  const deletions = new Deletions(intruder.doc)
  const seen = [owner, intruder].map(({ doc }) => ({ client: doc.clientID, clock: 0 }))
  for (const ids of [[stroke], chaff]) deletions.add(ids, seen)
  await world.settle([away, intruder])
  addNote(away, 'mine')
  expect(away.shapes.has(stroke)).toBe(false)

  await comeBack(people, away)

  expect([owner.board.size, !!owner.board.get(stroke)]).toEqual([5, true])
})

test('nor is anything that was forged under the returning person’s name, or under the owner’s', async () => {
  const people = await team()
  const { world, owner, away } = people
  const ownersTab = owner.doc.clientID
  await people.reset()
  addNote(owner, 'later')
  const intruder = await reopenOldRoom(people, away)
  addNote(away, 'mine')
  await world.settle([away, intruder])
  for (const [client, text] of [
    [away.doc.clientID, 'forged'],
    [ownersTab, 'x'.repeat(50)],
  ]) {
    intruder.doc.clientID = client
    intruder.doc.getMap('text').get('one').insert(0, text)
  }
  await world.settle([away, intruder])
  change(away, 'one', { text: 'one' })

  await comeBack(people, away)

  expect(textsOf(owner)).toEqual(['later', 'mine', 'one', 'three', 'two'])
})

test('a kept member who hears of the reset late brings their own work, and nothing else', async () => {
  const { world, reset, owner, kept, removed } = await team()
  for (const name of ['owner', 'server'])
    for (const cutOff of ['removed', 'kept']) world.network.cut(cutOff, name)
  await reset()
  remove(removed, 'one')
  addNote(removed, 'theirs')
  addNote(kept, 'mine')
  await world.pass(3000)
  expect(textsOf(kept)).toEqual(['mine', 'theirs', 'three', 'two'])

  world.network.mend()
  await world.pass(10_000)
  await world.settle([owner, kept])

  expect(textsOf(owner)).toEqual(['mine', 'one', 'three', 'two'])
  expect(await listBoards(kept.store)).toHaveLength(1)
})

test('those who are there at a reset move without reopening the board, even as they draw', async () => {
  const { world, reset, owner, kept } = await team()
  const { board } = kept
  const resetting = reset()
  addNote(kept, 'mine')
  await resetting
  await world.settle([owner, kept])
  expect([kept.board === board, owner.board.size]).toEqual([true, 4])
})

test('a removed person’s copy cannot be changed, even after a reload', async () => {
  const { reset, removed } = await team()
  await reset()
  expect(() => remove(removed, 'one')).toThrow('Make a copy')
  await removed.reload()
  expect(removed.board.restriction.get()).toBe('removed')
})

test('what a removed person did before they heard of it stays out when they are invited back', async () => {
  const people = await team()
  const { world, owner, removed } = people
  for (const name of ['owner', 'kept', 'server']) world.network.cut('removed', name)
  await people.reset()
  for (const id of ['one', 'two', 'three']) remove(removed, id)
  addNote(removed, 'theirs')
  world.network.mend()

  await comeBack(people, removed)

  expect(textsOf(owner)).toEqual(['one', 'three', 'two'])
  expect(removed.board.restriction.get()).toBeNull()
})

test.each([0, 25, 35, 45, 60])(
  'an owner whose tab closes %i ms into a reset, as the server dies, still owns the board',
  async (wait) => {
    const { world, owner, kept } = await team()
    owner.membership.resetLinks([kept.device.subject]).catch(() => {})
    await world.pass(wait)
    await owner.opened.close()
    await world.pass(15)
    restart(world)
    await world.pass(5000)

    await owner.reload()
    await world.pass(5000)
    await world.settle([owner, kept])

    expect(owner.seat.access).toMatchObject({ role: 'owner', room: kept.seat.access.room })
    expect(owner.seat.access.room).not.toBe(world.access.room)
  },
)

test('links are not reset if the new keys cannot be stored', async () => {
  const { world, owner, kept } = await team()
  const { open } = owner.store
  owner.store.open = () => Promise.reject(new DOMException('', 'QuotaExceededError'))
  await expect(owner.membership.resetLinks([])).rejects.toThrow('could not be stored')
  owner.store.open = open
  await world.pass(20_000)
  expect([owner.seat.access.room, owner.status.state, kept.seat.isOut]).toEqual([
    world.access.room,
    'SYNCED',
    false,
  ])
})

test('someone who opens the new link alone, two resets later, is shown their copy from before', async () => {
  const { reset, owner, kept, away, world } = await team()
  await reset()
  await world.settle([owner, kept])
  await reset()
  for (const { opened } of [owner, kept]) await opened.close()
  await away.openLinkOf(owner.seat.access)
  expect(await findEarlierCopy(away.store, away.seat.access)).toMatchObject({ id: world.access.room })
  expect(await findEarlierCopy(away.store, ownerAccess(2))).toBeUndefined()
})

test('one address cannot make the server forget a reset by sending many of its own', async () => {
  const { world, reset } = await team()
  await reset()
  const revocations = new Allowance(RATES.revocationBytesPerAddress, world.clock)
  const socket = { send() {}, backlog: () => 0, close() {}, destroy() {} }
  const grants = Array(250).fill({ subject: 'x', sealed: new Uint8Array(9) })
  for (let number = 2; number < 80; number++) {
    const { room, owner: keys } = ownerAccess(number)
    const terms = { grants, removed: [], epoch: 'any', state: new Uint8Array(32) }
    const revocation = {
      ...terms,
      chain: keys.chain,
      signature: keys.signer.sign(revocationStatement(room, terms)),
    }
    world.gateway.connect(socket, room, { revocations }).receive(pack({ type: 'revoke', revocation }))
  }
  const { rooms } = world.gateway.context
  expect(
    [world.access, ownerAccess(2), ownerAccess(79)].map(({ room }) => !!rooms.revocationOf(room)),
  ).toEqual([true, true, false])
})
