import { decode } from '@msgpack/msgpack'
import { expect, test } from 'vitest'
import { deviceFrom } from '../../app/core/access/device'
import { accessFrom } from '../../app/core/access/keys'
import { fragmentOf } from '../../app/core/access/link'
import { gatherBackup } from '../../app/core/storage/backup/backup-writer'
import { restoreBackup } from '../../app/core/storage/backup/backup-reader'
import { renameBoard, setBinned } from '../../app/core/storage/library/board-actions'
import { listRecords } from '../../app/core/storage/library/library'
import { callOn } from '../../app/core/teams/calling'
import { moveIn, moveOut } from '../../app/core/teams/moves'
import { nameToTakeOver } from '../../app/core/teams/own-devices'
import { dueForRenewal } from '../../app/core/teams/renewal'
import { Card, Roster } from '../../app/core/teams/roster'
import { tagOf } from '../../app/core/teams/team-keys'
import { useSignatureScheme } from '../../signaling/protocol/signature'
import { pack } from '../../signaling/protocol/wire'
import { quickScheme } from './quick-signature'
import { restart, teamWorld } from './team-browsers'
import { ownerAccess } from './world'

useSignatureScheme(quickScheme)

const SOON = 20_000
const JOB = { signal: new AbortController().signal, report() {} }
const namesIn = ({ team }) => team.roster.members().map(({ profile, role }) => `${profile.name} ${role}`)

/** Ann owns a team with one board. Ben and Rob are editors and Vic is a viewer, all confirmed and at Home. */
async function design(options?) {
  const [world, ann, ben, rob, vic, other] = teamWorld(['ann', 'ben', 'rob', 'vic', 'other'], options)
  await ann.makeTeam()
  const board = await ann.makeBoard('plan')
  const { editor, viewer } = ann.team.access
  for (const [browser, grant] of [[ben, editor], [rob, editor], [vic, viewer]]) await browser.join(grant) // prettier-ignore
  await world.pass(SOON)
  ann.confirmAll()
  for (const browser of [ann, ben, rob, vic]) void browser.subject
  await world.pass(3000)
  return { world, ann, ben, rob, vic, other, board }
}

async function ownBoard(browser, number, text) {
  const access = ownerAccess(number)
  await browser.add(access, 'owner', { sharedAt: null })
  await browser.write(access, text, { isConnected: false })
  return access
}

/** A device that exists only as a key, and signs in with a team's link. */
function cardOf(team, seed, name, access = team.access) {
  const opened = {
    ...team.opened,
    device: deviceFrom(new Uint8Array(32).fill(seed)),
    sharing: { access: { get: () => access } },
  }
  return new Roster(opened).dueCard({ name, color: 'red' }, team.date())
}

test.each([20160, 0])(
  'each member gets every board at their own role (held for %i minutes)',
  async (lingerMinutes) => {
    const { world, ann, ben, rob, vic, board } = await design({ settings: { lingerMinutes } })
    const made = await ben.makeBoard('made by ben')
    const moved = await ownBoard(rob, 7, 'moved by rob')
    await moveIn(rob.team, await rob.recordOf(moved))
    await world.pass(3 * SOON)

    expect(namesIn(ann)).toEqual(['ann owner', 'ben editor', 'rob editor', 'vic viewer'])
    for (const [browser, role] of [
      [ann, 'owner'],
      [ben, 'editor'],
      [vic, 'viewer'],
    ]) {
      // prettier-ignore
      expect((await browser.boards()).map((record) => record.role)).toEqual([role, role, role])
      const texts = await Promise.all([board, made, moved].map((access) => browser.textsOf(access)))
      expect(texts.flat()).toEqual(['plan', 'made by ben', 'moved by rob'])
    }
    await expect(vic.makeBoard()).rejects.toThrow()
    expect(await vic.boards()).toHaveLength(3)
  },
)

test('a viewer who is never online with anyone is listed, and can leave', async () => {
  const [world, ann, vic] = teamWorld(['ann', 'vic'])
  await ann.makeTeam()
  const board = await ann.makeBoard('plan')
  const { viewer } = ann.team.access
  await ann.quit()
  await vic.join(viewer)
  await world.pass(5000)
  expect(await vic.textsOf(board)).toEqual(['plan'])
  await vic.quit()
  await ann.goHome()
  expect(namesIn(ann)).toEqual(['ann owner', 'vic viewer'])

  await ann.quit()
  await vic.goHome()
  await vic.finish(vic.home.leave(vic.team))
  expect((await listRecords(vic.store)).map(({ binnedAt }) => binnedAt !== null)).toEqual([true])
  await vic.quit()
  await ann.goHome()
  expect(namesIn(ann)).toEqual(['ann owner'])
})

test('boards keep their order as they arrive and get new links', async () => {
  const { world, ann, rob, other } = await design()
  for (const text of ['second', 'third']) await ann.makeBoard(text)
  const orderOn = async (browser) => (await browser.boards()).map(({ id }) => id)
  const order = await orderOn(ann)
  await other.join(ann.team.access.viewer)
  await world.pass(SOON)
  expect((await other.boards()).filter(({ isAwaited }) => isAwaited)).toEqual([])
  await ann.remove(rob)
  await world.pass(SOON)
  expect([await orderOn(ann), await orderOn(other)]).toEqual([order, order])
})

test('titles, moving out and moving back reach the others', async () => {
  const { world, ann, ben, vic, board } = await design()
  await renameBoard(ben.store, await ben.recordOf(board), 'Roadmap')
  await ben.write(board, 'more')
  await ben.goHome()
  expect([...vic.team.list.labels.all().values()].map(({ title }) => title)).toEqual(['Roadmap'])

  await moveOut(ben.team, await ben.recordOf(board))
  await world.pass(3000)
  const counts = () => Promise.all([ann, ben, vic].map(async (browser) => (await browser.boards()).length))
  expect(await counts()).toEqual([1, 1, 0])
  await expect(moveIn(ben.team, await ben.recordOf(board))).rejects.toThrow('Only an owner of a board')
  await moveIn(ann.team, await ann.recordOf(board))
  await world.pass(3000)
  expect(await counts()).toEqual([1, 1, 1])
})

test('two who were away follow a removal across a restart, and the removed person gets nothing new', async () => {
  const { world, ann, ben, rob, vic, board } = await design()
  const robs = await ownBoard(rob, 7, 'by rob')
  await moveIn(rob.team, await rob.recordOf(robs))
  await world.pass(SOON)
  for (const away of [ben, vic]) await away.quit()
  await ben.write(board, 'ben offline', { isConnected: false })

  await ann.remove(rob)
  await world.pass(SOON)
  expect(dueForRenewal(ann.team, await ann.boards())).toEqual([])
  restart(world)
  await world.pass(SOON)
  for (const access of [board, robs]) await ann.write(access, 'after')
  for (const away of [ben, vic]) await away.goHome(0)
  await world.pass(3 * SOON)
  await ben.write(robs, 'ben later')
  await world.pass(SOON)

  for (const browser of [ann, ben, vic]) {
    expect(await browser.boards()).toHaveLength(2)
    expect(await browser.textsOf(board)).toEqual(['after', 'ben offline', 'plan'])
    expect(await browser.textsOf(robs)).toEqual(['after', 'ben later', 'by rob'])
    expect(namesIn(browser)).toEqual(['ann owner', 'ben editor', 'vic viewer'])
  }
  expect((await vic.boards()).map(({ role }) => role)).toEqual(['viewer', 'viewer'])
  expect(rob.team.opened.sharing.isOut.get()).toBe(true)
  expect([await rob.textsOf(board), await rob.textsOf(robs)]).toEqual([['plan'], ['by rob']])
  expect(
    rob.team.list
      .all()
      .map(({ link }) => link.room)
      .sort(),
  ).toEqual([board.room, robs.room].sort())
})

test('someone who comes back asks the team before they visit a board whose old room has reopened', async () => {
  const { world, ann, ben, rob, vic, other, board } = await design()
  for (const away of [ben, vic]) await away.quit()
  await ben.write(board, 'ben offline', { isConnected: false })
  await ann.remove(rob)
  await world.pass(SOON)
  const { access } = ann.team
  await ann.quit()
  restart(world)
  // Ann is back in the team, and has yet to get round to the board.
  await ann.open(access)
  await other.add(board)
  other.start()
  await world.pass(5000)
  ben.start()
  await world.pass(3 * SOON)

  expect(await other.textsOf(board)).toEqual([])
  expect((await ben.currentOf(board)).room).toBe((await ann.currentOf(board)).room)
})

test('a member on a board moves with it, and one who comes by a bookmark gets the link from the team', async () => {
  const { world, ann, ben, rob, vic, board } = await design()
  const { fragment } = vic.team.record
  await Promise.all([ben.leaveHome(), vic.quit()])
  const { sharing } = await ben.open(board)
  await world.pass(1000)
  const wasOut = []
  sharing.isOut.listen((isOut) => wasOut.push(isOut))
  await ann.remove(rob)
  await world.pass(5000)
  const { room } = await ann.currentOf(board)
  expect([sharing.access.get().room, wasOut]).toEqual([room, []])

  const late = await vic.open(board)
  await vic.finish(callOn(fragment, vic.options))
  await world.pass(1000)
  expect([late.sharing.access.get().room, late.sharing.isOut.get()]).toEqual([room, false])
})

test('a removal that was cut short is finished in the background, also for a board made offline', async () => {
  const { world, ann, ben, rob, board } = await design()
  await ben.quit()
  world.network.cut('ben', 'server')
  await ben.goHome()
  const late = await ben.makeBoard('made offline')
  await ben.quit()
  world.network.mend('ben', 'server')
  await ann.remove(rob)
  await ann.quit()
  await ben.goHome(SOON)
  expect(dueForRenewal(ben.team, await ben.boards()).length).toBeGreaterThan(0)
  ann.start()
  await world.pass(5 * SOON)

  expect(dueForRenewal(ben.team, await ben.boards())).toEqual([])
  for (const access of [board, late]) expect((await ben.currentOf(access)).room).not.toBe(access.room)
  expect(await ann.textsOf(late)).toEqual(['made offline'])
})

test('the team goes on with a board whose maker closes its room first', async () => {
  const { world, ann, ben, rob } = await design()
  const robs = await ownBoard(rob, 7, 'by rob')
  await moveIn(rob.team, await rob.recordOf(robs))
  await world.pass(SOON)
  await rob.quit()
  const { sharing } = await rob.open(robs)
  await world.pass(1000)
  await rob.finish(sharing.resetLinks([]))
  await ann.remove(rob)
  await world.pass(SOON)
  await ben.write(robs, 'after')
  await world.pass(SOON)

  expect(await ann.textsOf(robs)).toEqual(['after', 'by rob'])
  expect(await rob.textsOf(robs)).toEqual(['by rob'])
})

test('the team goes on with a copy of a board whose owner key was kept from it', async () => {
  const { world, ann, ben, rob } = await design()
  const robs = await ownBoard(rob, 7, 'by rob')
  const { keys } = rob.team
  const seal = keys.seal.bind(keys)
  keys.seal = (link) => ({ ...seal(link), owner: new Uint8Array(80) })
  await moveIn(rob.team, await rob.recordOf(robs))
  await world.pass(SOON)
  await ann.remove(rob)
  await world.pass(2 * SOON)

  const boards = await ben.boards()
  expect(boards.flatMap(({ rooms }) => rooms)).not.toContain(robs.room)
  const texts = await Promise.all(boards.map(({ rooms: [room] }) => ben.textsOf({ room })))
  expect(texts.flat().sort()).toEqual(['by rob', 'plan'])
})

test('an editor can neither become an owner nor have a device of theirs kept', async () => {
  const { world, ann, ben, rob } = await design()
  const { team } = rob
  const [cards, confirmations] = ['members', 'confirmations'].map((name) => team.shelf(name, Card))
  const [puppet, usurper, twin] = [
    cardOf(team, 1, 'puppet'),
    cardOf(team, 2, 'usurper', { ...team.access, role: 'owner' }),
    cardOf(team, 3, 'ben'),
  ]
  for (const card of [puppet, usurper]) cards.set(card.subject, card)
  cards.set(ben.subject, twin)
  team.roster.confirm(puppet, { ...team.access, owner: team.access.editor })
  confirmations.set(`${tagOf(team.access.room)} ${twin.subject}`, twin)
  await world.pass(3000)
  const listed = ann.team.roster.members()
  expect(listed.filter(({ role }) => role === 'owner')).toHaveLength(1)
  expect(listed.filter(({ isConfirmed }) => !isConfirmed).map(({ subject }) => subject)).toEqual([
    puppet.subject,
  ])

  await ann.remove(rob)
  await world.pass(5000)
  const { revocation } = world.network.overheard
    .map((data) => decode(data))
    .find(({ type }) => type === 'revoke')
  expect(revocation.grants).toHaveLength(3)
  for (const { subject } of [puppet, usurper, twin, rob])
    expect(revocation.grants.map((grant) => grant.subject)).not.toContain(subject)
  expect(ben.team.access).toMatchObject({ room: ann.team.access.room, role: 'editor' })
})

test('an editor cannot have owner keys sealed to them, or list a board that they do not own', async () => {
  const { world, ann, ben, rob, other } = await design()
  const secret = await ownBoard(ann, 9, 'private')
  await ann.quit()
  rob.team.list.put('stolen', accessFrom(secret.viewer))
  const ownerKey = rob.team.access.editor.signer.publicKey
  const { doc } = rob.team.opened.stored
  doc.getMap('team keys').set(rob.team.keys.tag, pack({ ownerKey }))
  await world.pass(3000)
  await expect(ben.makeBoard()).rejects.toThrow('has not arrived')

  await ann.goHome()
  await ben.makeBoard()
  await ann.remove({ subject: deviceFrom(new Uint8Array(32)).subject })
  await world.pass(SOON)
  expect((await ann.recordOf(secret)).rooms).toEqual([secret.room])
  expect(await ben.recordOf(secret)).toBeUndefined()
  expect(await other.boards()).toEqual([])
})

test('a device with a made-up name takes its owner’s, and never a colleague’s', async () => {
  const [world, ann, phone] = teamWorld(['ann', 'ibex'])
  const isMadeUp = (name) => name === 'ibex'
  await ann.makeTeam()
  await phone.join(ann.team.access.editor)
  await ann.makeTeam('devices')
  await phone.join(ann.teamOf('devices').access.owner)
  await world.pass(SOON)

  expect(nameToTakeOver(phone.teamOf('devices'), isMadeUp)).toBe('ann')
  expect(nameToTakeOver(phone.teamOf('team'), isMadeUp)).toBeUndefined()
  expect(nameToTakeOver(phone.teamOf('devices'), () => false)).toBeUndefined()
})

test('one’s other devices get all boards and teams with their rights, new ones too, until they are removed', async () => {
  const { world, ann, ben, other: phone, board } = await design()
  const own = await ownBoard(ann, 7, 'own')
  const bens = await ownBoard(ben, 8, 'by ben')
  await ben.add(bens, 'owner')
  await ann.add(bens, 'viewer', { changedAt: 1 })
  const phones = await ownBoard(phone, 9, 'from the phone')
  await ann.makeTeam('devices')
  await phone.join(ann.teamOf('devices').access.owner)
  const later = await ownBoard(ann, 10, 'later')
  await ann.goHome(3 * SOON)

  const rightsOf = async (browser) =>
    Promise.all(
      [board, own, bens, phones, later].map(async (access) => (await browser.recordOf(access)).role),
    )
  for (const device of [ann, phone])
    expect(await rightsOf(device)).toEqual(['owner', 'owner', 'viewer', 'owner', 'owner'])
  expect([await phone.textsOf(later), await ann.textsOf(phones)]).toEqual([['later'], ['from the phone']])
  expect(phone.team.access.role).toBe('owner')
  expect(await ben.recordOf(own)).toBeUndefined()

  await setBinned(ann.store, await ann.recordOf(later), true)
  await ann.goHome()
  expect((await phone.recordOf(later)).binnedAt).not.toBeNull()
  await setBinned(phone.store, await phone.recordOf(later), false)
  await phone.goHome()
  expect((await ann.recordOf(later)).binnedAt).toBeNull()

  await ann.remove(phone, ann.teamOf('devices'))
  await world.pass(SOON)
  await ann.write(own, 'after')
  await world.pass(SOON)
  expect(await phone.textsOf(own)).toEqual(['own'])
  expect(dueForRenewal(ann.teamOf('devices'), await listRecords(ann.store))).toEqual([])
})

test('leaving a team on one device leaves it on the others', async () => {
  const { world, ben, other: phone, ann } = await design()
  await ben.makeTeam('devices')
  await phone.join(ben.teamOf('devices').access.owner)
  await world.pass(SOON)
  expect(await phone.boards()).toHaveLength(1)
  await ben.finish(ben.home.leave(ben.team))
  await world.pass(SOON)

  for (const device of [ben, phone]) expect([device.team, await device.boards()]).toEqual([undefined, []])
  expect(namesIn(ann)).toEqual(['ann owner', 'rob editor', 'vic viewer'])
})

test('a backup brings back a team with its folders and pictures, but no consent to share with devices', async () => {
  const { world, ann, other, board } = await design()
  ann.team.list.folders.set('f', { name: 'Research' })
  await moveIn(ann.team, await ann.recordOf(board), 'f')
  const [hash] = await ann.team.pictures.keep('logo', [new Blob(['picture'])])
  await ann.makeTeam('devices')
  const secret = await ownBoard(other, 9, 'private')
  const { entries } = await gatherBackup(ann.store, JOB)
  await restoreBackup(
    other.store,
    new Map(entries.map(({ name, content }) => [name, async () => content])),
    JOB,
  )
  world.network.cut('other', 'server')
  await other.goHome()

  const { team } = other
  expect([team.name, fragmentOf(team.access.own)]).toEqual(['Design', fragmentOf(ann.team.access.own)])
  expect(team.boardsAmong(await other.boards()).map(({ id }) => team.list.folderOf(id))).toEqual(['f'])
  expect(await (await team.pictures.load(hash)).text()).toBe('picture')
  expect(other.teamOf('devices').list.finder()({ rooms: [secret.room] })).toBeUndefined()
})
