import assert from 'node:assert/strict'
import fc from 'fast-check'
import * as Y from 'yjs'
import { sealEnvelope } from '../../app/core/access/envelope'
import { predecessorsOf } from '../../app/core/access/succession-notes'
import { WRITE_GRACE_MILLISECONDS } from '../../signaling/gateway/lease'
import { FORGED, forgeAsStranger, forgeAsViewer, offerToHold, STRANGER } from './forgery'
import { Account } from './meaning/account'
import { checkAgreement, watchViewer } from './meaning/agreement'
import { oneOf, small, weighted } from './meaning/choices'
import { EDITS, Person } from './meaning/person'
import { checkInvitingBack, checkRemoved, excuseWorkOnLeftBehind } from './meaning/removal'
import { World } from './world'

const WEIGHTS = {
  edit: 60,
  bigEdit: 1,
  sleep: 4,
  wake: 4,
  connectTwice: 3,
  reload: 3,
  dropSocket: 3,
  cutFromServer: 3,
  cutLink: 4,
  dropLink: 3,
  mend: 4,
  restartServer: 2,
  wrongCopy: 2,
  forge: 5,
  stranger: 2,
  resetLinks: 1,
  resetBehindTheirBacks: 1,
  resetAndReload: 1,
  longWait: 2,
}

export const histories = fc.record({
  seed: small(2 ** 30),
  others: fc.array(
    fc.record({ role: oneOf('editor', 'editor', 'viewer'), hasWebRtc: oneOf(true, true, false) }),
    {
      minLength: 1,
      maxLength: 7,
    },
  ),
  settings: fc.record({
    relay: oneOf('auto', 'auto', 'auto', 'always'),
    leaseSeconds: oneOf(4, 4, 300, 0),
    lingerMinutes: oneOf(0, 0.1, 20_160, 20_160),
    logWindow: fc.record({ entries: oneOf(2, 4, 256), bytes: fc.constant(2 ** 20) }),
  }),
  faults: fc.record({
    delay: oneOf(5, 50, 400),
    duplicate: oneOf(0, 0.1),
    reorder: oneOf(0, 0.1),
    loss: oneOf(0, 0.3),
    /** Of everyone's line, in bytes a second. It stays as it is when the faults end. */
    bandwidth: oneOf(Infinity, Infinity, 400_000, 60_000),
  }),
  steps: fc.array(
    fc.record({
      act: weighted(WEIGHTS),
      edit: fc.tuple(weighted(EDITS), small(59), small(59)),
      who: small(7),
      whom: small(7),
      pause: oneOf(0, 0, 5, 50, 300, 1200),
    }),
    { maxLength: 36, size: 'max' },
  ),
})

/** Plays one history, with an account of what the board should come to. */
export class Play {
  account = new Account()
  /** By open board, since a reload starts a person's editor and undo afresh. */
  people = new Map()
  changedViewers = []
  removed = new Set()
  /** The rooms that have been reset, in order. */
  rooms = []

  constructor({ seed, settings }) {
    this.world = new World(settings, seed)
  }

  async gather(others) {
    this.owner = await this.world.join('owner', 'owner')
    for (const [index, { role, hasWebRtc }] of others.entries())
      await this.world.join(`${role}${index}`, role, { hasWebRtc })
  }

  personAt(member) {
    const { account, world, people } = this
    if (!people.has(member.board)) {
      people.set(member.board, new Person(member, { account, clock: world.clock, calendar: world }))
      watchViewer(member, () => this.changedViewers.push(member.name))
    }
    return people.get(member.board)
  }

  async edit(member, _, edit) {
    // The account keeps this with all that the step makes.
    member.origin = { room: member.seat.access.room, at: this.world.clock.now() }
    await this.personAt(member).take(...edit)
  }

  async bigEdit(member) {
    await this.edit(member, null, ['addLongStroke', 0, 0])
  }

  sleep(member) {
    member.machine.sleep()
  }

  connectTwice(member, other) {
    if (member.seat.isOut || member.membership.pendingReset) return
    member.socket.closesSilently = member === other
    member.session.connection.reconnect()
    member.membership.connect()
  }

  async reload(member) {
    await member.reload()
  }

  dropSocket(member) {
    member.socket?.end()
  }

  cutFromServer(member) {
    this.world.network.cut(member.name, 'server')
  }

  cutLink(member, other) {
    this.world.network.cut(member.name, other.name)
  }

  dropLink(member) {
    for (const link of this.world.network.links) if (link.name === member.name) link.drop()
  }

  mend() {
    this.world.network.mend()
  }

  restartServer(member, other) {
    this.world.stopServer(member === other ? 'drain' : 'crash')
    this.world.startServer()
  }

  /** An editor's faulty client offers an empty or unreadable board in place of the one that is held. */
  wrongCopy(member, other) {
    const { session, access } = member.seat
    if (!access.editor) return
    const empty = { kind: 'whole', update: Y.encodeStateAsUpdate(new Y.Doc()) }
    offerToHold(
      session,
      member === other ? this.world.random(300) : sealEnvelope(access, empty, this.world.random),
    )
  }

  forge() {
    const viewer = this.world.members.find(
      ({ seat, machine }) => seat.access.role === 'viewer' && !machine.isAsleep,
    )
    if (viewer) forgeAsViewer(this.world, viewer)
  }

  stranger() {
    forgeAsStranger(this.world, this.owner.seat.access.room)
  }

  resetLinks(_, unwanted) {
    const { owner } = this
    if (owner.machine.isAsleep || owner.status.connection.name !== 'joined' || owner.membership.pendingReset)
      return
    if (unwanted !== owner) this.removed.add(unwanted)
    for (const member of this.removed) member.lastRoom ??= owner.seat.access.room
    const kept = this.world.members.filter((member) => !this.removed.has(member))
    owner.membership.resetLinks(kept.map(({ device }) => device.subject)).catch(() => {})
    this.rooms.push(owner.seat.access.room)
  }

  /** Two members keep their link to each other, and do not hear of a reset that removes one of them. */
  async resetBehindTheirBacks(member, unwanted) {
    for (const one of [member, unwanted]) if (one !== this.owner) this.cutFromServer(one)
    this.resetLinks(member, unwanted)
    await this.world.pass(4000)
  }

  /** The owner's tab closes in the instant of a reset, and the server dies too. */
  async resetAndReload(member, unwanted) {
    if (this.owner.machine.isAsleep) return
    this.resetLinks(member, unwanted)
    await this.world.pass(this.world.chance() * 4 * this.world.network.faults.delay)
    this.restartServer(member, unwanted)
    await this.owner.reload()
  }

  async longWait() {
    await this.world.pass(8000)
  }

  async step({ act, edit, who, whom, pause }) {
    const { members } = this.world
    for (const member of members) this.personAt(member)
    const [member, other] = [members[who % members.length], members[whom % members.length]]
    if (act === 'wake') members.forEach(({ machine }) => machine.wake())
    else if (!member.machine.isAsleep) await this[act](member, other, edit)
    await this.world.pass(pause)
  }

  /** Ends all faults, and gives the new link to those who are wanted but missed a reset. */
  async heal() {
    const { world, owner } = this
    world.network.faults = { ...world.network.faults, delay: 5, duplicate: 0, reorder: 0, loss: 0 }
    world.network.mend()
    for (const member of world.members) member.machine.wake()
    for (const member of world.members) member.membership.connect()
    assert(await world.until(() => !owner.membership.pendingReset, 120_000), 'a reset never finished')
    const authorised = world.members.filter((member) => !this.removed.has(member))
    for (const member of authorised)
      if (member.seat.access.room !== owner.seat.access.room) await member.openLinkOf(owner.seat.access)
    await world.settle(authorised)
    const isToldSo = () => authorised.every(({ status }) => status.hasBoard && status.download === null)
    assert(await world.until(isToldSo, 30_000), 'someone has the board, and is still told to wait for it')
    return authorised
  }

  checkBoards(authorised) {
    const { doc, seat } = this.owner
    assert.deepEqual(
      predecessorsOf(doc, seat.access.room).map(({ room }) => room),
      this.rooms.toReversed(),
      'succession is not vouched for',
    )
    assert.equal(seat.access.role, 'owner', 'the board has no owner')
    checkAgreement(authorised)
    checkRemoved(this)
    excuseWorkOnLeftBehind(this)
    this.account.meet(this.owner, (member) => !this.removed.has(member))
    assert.deepEqual(this.changedViewers, [], 'a viewer’s document changed by itself')
    for (const member of this.world.members)
      assert(!member.shapes.has(FORGED), `${member.name} took a forged edit`)
  }

  checkLog() {
    const { events, settings } = this.world
    const leasedAt = new Map()
    const sequences = new Map()
    for (const {
      event,
      at,
      subject,
      channel_id,
      scope,
      epoch,
      operation,
      sequence,
      close_reason,
      board_id,
    } of events) {
      assert.notEqual(subject, STRANGER.subject, 'a stranger got a lease')
      assert(
        close_reason !== 'revoked' || this.rooms.includes(board_id),
        'a room was revoked without its owner',
      )
      if (event === 'joined' || event === 'renewed') leasedAt.set(channel_id, at)
      if (event === 'accepted') {
        assert.notEqual(scope, 'viewer', 'a viewer wrote to the log')
        const allowed = settings.leaseSeconds * 1000 + WRITE_GRACE_MILLISECONDS
        assert(
          settings.leaseSeconds === 0 || at - leasedAt.get(channel_id) <= allowed,
          'an expired lease wrote to the log',
        )
      }
      if (event !== 'accepted' && event !== 'duplicate') continue
      const id = `${epoch} ${channel_id} ${operation}`
      assert.equal(sequences.get(id) ?? sequence, sequence, 'one operation got two sequences')
      sequences.set(id, sequence)
    }
  }

  async checkNothingIsLeft() {
    const { members, gateway, network, clock } = this.world
    for (const { opened } of members) await opened.close()
    await this.world.pass(40_000)
    const left = {
      rooms: gateway.roomCount,
      channels: gateway.channelCount,
      sockets: network.sockets.size,
      links: network.links.size,
    }
    // What is held on purpose goes with the server.
    this.world.stopServer('drain')
    assert.deepEqual(
      { ...left, timers: clock.pending },
      { rooms: 0, channels: 0, sockets: 0, links: 0, timers: 0 },
    )
  }
}

export async function play(history) {
  const run = new Play(history)
  await run.gather(history.others)
  run.world.network.faults = history.faults
  await run.world.pass((history.seed % 3) * 800)
  for (const step of history.steps) await run.step(step)
  const authorised = await run.heal()
  run.checkBoards(authorised)
  await checkInvitingBack(run)
  run.checkLog()
  await run.checkNothingIsLeft()
  return run.world
}
