import { create, real53 } from 'lib0/prng'
import { atom } from 'nanostores'
import { linkTo } from '../../app/core/access/address'
import { accessFrom } from '../../app/core/access/keys'
import { openBoard } from '../../app/core/open-board'
import { loadExchange } from '../../app/core/sharing/pictures'
import { deviceSeed, newRecord, reviseBoard } from '../../app/core/storage/library/library'
import { memoryStore } from '../../app/core/storage/memory-store'
import { loadResetting } from '../../app/core/sync/membership'
import { loadRoomSync } from '../../app/core/sync/session'
import { estimateWidth } from '../support/estimate-width'
import { Gateway } from '../../signaling/gateway/gateway'
import { DEFAULT_SETTINGS } from '../../signaling/gateway/ports'
import { Watches } from '../../signaling/watch/watches'
import { FakeClock, Machine } from './clock'
import { FakeNetwork } from './network'

// Loading code takes real time, which must not fall within a history.
await Promise.all([
  import('../../app/core/sharing/until-held'),
  loadExchange(),
  loadResetting(),
  loadRoomSync(),
])

const YEAR = 365 * 24 * 3600 * 1000
const filled = (length, byte) => new Uint8Array(length).fill(byte)

export const ownerAccess = (number = 1) =>
  accessFrom({ role: 'owner', secret: filled(16, number), above: new Uint8Array() })

function bytesFrom(generator) {
  return (length) => {
    const bytes = new Uint8Array(length)
    for (let index = 0; index < length; index++) bytes[index] = generator.next() * 256
    return bytes
  }
}

/** A browser profile with one tab, which opens its board as the page does. */
export class Member {
  readonly store = memoryStore()
  /** Its board has started over, and a page would now reload. */
  mustReload = false
  /** It was told that part of its copy from before a reset is only in its history. */
  hasLeftBehind = false

  constructor(
    private world,
    readonly name,
    readonly hasWebRtc = true,
  ) {
    this.random = bytesFrom(create(Math.floor(world.chance() * 2 ** 32)))
    this.machine = new Machine(world.clock, (world.chance() - 0.5) * 20 * YEAR)
  }

  get board() {
    return this.opened.board
  }

  get doc() {
    return this.opened.stored.doc
  }

  get device() {
    return this.opened.device
  }

  get membership() {
    return this.opened.membership
  }

  get seat() {
    return this.membership.seat.get()
  }

  get session() {
    return this.seat.session
  }

  get status() {
    return this.session.status.get()
  }

  get shapes() {
    return this.doc.getMap('shapes')
  }

  async open(access) {
    const { name, machine, store, random } = this
    const { network } = this.world
    this.mustReload = false
    this.opened = await openBoard(linkTo(access.own, 'http://board.test/'), {
      store,
      network: {
        openSocket: (room, events) => {
          const socket = network.openSocket(name, machine, room, events)
          // The others carry reminders of earlier rooms' resets.
          if (room === this.seat.access.room) this.socket = socket
          return socket
        },
        openLink: this.hasWebRtc
          ? (isInitiator, _, events) => network.openLink(name, machine, isInitiator, events)
          : null,
        checkSignatures: async (...parts) => this.world.checkSignatures?.(...parts) ?? [],
      },
      measure: estimateWidth,
      clock: machine,
      random,
      date: () => this.world.date + this.world.clock.now(),
      profile: atom({ name, color: 'blue' }),
      onStartedOver: () => (this.mustReload = true),
      onError(error) {
        throw error
      },
    })
    this.opened.stored.hasLeftBehind.listen(() => (this.hasLeftBehind = true))
    this.opened.sharing.start()
  }

  async reload() {
    await this.opened.close()
    await this.open(this.seat.access)
  }

  /** Opens a link of another room in this tab, at the role that it has now. */
  async openLinkOf(access) {
    await this.opened.close()
    await this.open(accessFrom(access[this.seat.access.role]))
  }

  envelopeStoreFor(room) {
    return this.opened.stored.envelopeStoreFor({ room })
  }
}

/** The real server and real clients in one process, on a fake clock and network. */
export class World {
  readonly clock = new FakeClock()
  readonly members = []
  /** What the servers logged, with the time. */
  readonly events = []
  relayedBytes = 0
  /** Stands in for the thread that checks a hall's signatures. */
  checkSignatures
  /** The date when the clock started. Moving it lets days pass without running their timers. */
  date = 50 * YEAR

  constructor(settings = {}, seed = 1) {
    const generator = create(seed + 1)
    this.chance = () => real53(generator)
    this.random = bytesFrom(generator)
    this.settings = { ...DEFAULT_SETTINGS, lingerMinutes: 0, ...settings }
    this.access = ownerAccess()
    this.network = new FakeNetwork(this.clock, this.chance)
    this.startServer()
  }

  startServer() {
    this.network.watches = new Watches(this.clock, this.settings.relay !== 'never')
    this.gateway = this.network.gateway = new Gateway(this.settings, {
      clock: this.clock,
      random: this.random,
      report: (event) => this.events.push({ ...event, at: this.clock.now() }),
      relayed: (bytes) => (this.relayedBytes += bytes),
    })
  }

  stopServer(how) {
    const { gateway } = this
    if (how === 'crash') this.network.crash()
    this.network.gateway = null
    this.network.watches.shutDown()
    gateway.shutDown(() => {})
  }

  async join(name, role = 'editor', { hasWebRtc = true, access = this.access } = {}) {
    const [member, own] = [new Member(this, name, hasWebRtc), accessFrom(access[role])]
    // Devices are the same in every world, so that their keys are worked out once.
    await deviceSeed(member.store, (length) => filled(length, 100 + this.members.length))
    // An owner has the board from the start, as if they had made it.
    if (role === 'owner')
      await reviseBoard(member.store, newRecord(own), (record) => ({ ...record, isMadeHere: true }))
    await member.open(own)
    this.members.push(member)
    return member
  }

  async joinAll(...names) {
    for (const name of names) await this.join(name)
    return this.members.slice(-names.length)
  }

  async pass(milliseconds) {
    const end = this.clock.now() + milliseconds
    do await this.finishWork()
    while (this.clock.step(end))
  }

  /** Lets time pass until something holds. False if it does not within the limit. */
  async until(isDone, limit, step = 250) {
    await this.finishWork()
    for (const end = this.clock.now() + limit; !isDone(); await this.pass(step))
      if (this.clock.now() >= end) return false
    return true
  }

  /** Storing takes no simulated time: it ends before the next timer, so a seed always gives the same history. */
  private async finishWork() {
    // Asked for from within a promise, the next tick comes when no other promise is left to run.
    await Promise.resolve()
    await new Promise((resolve) => process.nextTick(resolve))
    for (const member of this.members) {
      // Versions are compressed on another thread.
      if (member.opened.stored.chores.state.get().name === 'saving') {
        await new Promise(setImmediate)
        return this.finishWork()
      }
    }
    for (const member of this.members) if (member.mustReload) await member.reload()
  }

  /** Waits until all these members are synced, have found their paths and have one digest. */
  async settle(members = this.members, limit = 120_000) {
    const agree = () =>
      members.every(
        ({ status, session }) =>
          status.state === 'SYNCED' &&
          status.peers.every(({ path }) => path !== 'connecting') &&
          session.digest() === members[0].session.digest(),
      )
    if (!(await this.until(agree, limit))) {
      const states = members.map(({ name, status, session }) => `${name} ${status.state} ${session.digest()}`)
      throw new Error(`Members did not converge: ${states.join(', ')}`)
    }
  }

  logged(event) {
    return this.events.filter((line) => line.event === event)
  }
}
