import { create, real53 } from 'lib0/prng'
import { atom } from 'nanostores'
import * as Y from 'yjs'
import { deviceFrom } from '../../app/core/access/device'
import { accessFrom } from '../../app/core/access/keys'
import { Membership } from '../../app/core/sync/membership'
import { Gateway } from '../../signaling/gateway/gateway'
import { DEFAULT_SETTINGS } from '../../signaling/gateway/ports'
import { FakeClock, Machine } from './clock'
import { FakeNetwork } from './network'

const YEAR = 365 * 24 * 3600 * 1000
const filled = (length, byte) => new Uint8Array(length).fill(byte)

export const ownerAccess = (number = 1) =>
  accessFrom({ role: 'owner', secret: filled(16, number), above: new Uint8Array() })

/** A browser profile with one tab, running the real sync code. */
export class Member {
  /** What IndexedDB would hold. */
  private disk = []
  private shelves = new Map()
  private tabs = 0

  constructor(
    private world,
    readonly name,
    access,
    readonly hasWebRtc = true,
  ) {
    this.device = deviceFrom(filled(32, 100 + world.members.length))
    this.machine = new Machine(world.clock, (world.chance() - 0.5) * 20 * YEAR)
    this.open(access)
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

  open(access) {
    const { network, random, chance } = this.world
    const { name, machine } = this
    this.doc = new Y.Doc()
    this.doc.clientID = Math.floor(chance() * 2 ** 32)
    for (const update of this.disk) Y.applyUpdate(this.doc, update)
    this.doc.on('update', (update) => this.disk.push(update))
    this.membership = new Membership(
      {
        identity: { access, device: this.device, tab: `tab${++this.tabs}` },
        doc: this.doc,
        profile: atom({ name, color: 'blue' }),
        isSaved: atom(true),
        hasBoard: access.role === 'owner',
        envelopeStoreFor: ({ room }) => this.envelopeStoreFor(room),
        onStranded: (sound) => {
          this.disk = [sound]
          this.reload()
        },
      },
      {
        clock: machine,
        random,
        openSocket: (room, events) => (this.socket = network.openSocket(name, machine, room, events)),
        openLink: this.hasWebRtc
          ? (isInitiator, _, events) => network.openLink(name, machine, isInitiator, events)
          : null,
      },
    )
    this.membership.connect()
  }

  reload() {
    this.membership.stop()
    this.open(this.seat.access)
  }

  envelopeStoreFor(room) {
    const shelf = this.shelves.get(room) ?? {
      envelopes: [],
      add: (envelope) => shelf.envelopes.push(envelope),
      remove: (gone) => (shelf.envelopes = shelf.envelopes.filter((envelope) => !gone.includes(envelope))),
    }
    this.shelves.set(room, shelf)
    return shelf
  }
}

/** The real server and real clients in one process, on a fake clock and network. */
export class World {
  readonly clock = new FakeClock()
  readonly members = []
  /** What the servers logged, with the time. */
  readonly events = []
  relayedBytes = 0

  constructor(settings = {}, seed = 1) {
    const generator = create(seed + 1)
    this.chance = () => real53(generator)
    this.random = (length) => {
      const bytes = new Uint8Array(length)
      for (let index = 0; index < length; index++) bytes[index] = generator.next() * 256
      return bytes
    }
    this.settings = { ...DEFAULT_SETTINGS, ...settings }
    this.access = ownerAccess()
    this.network = new FakeNetwork(this.clock, this.chance)
    this.startServer()
  }

  startServer() {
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
    gateway.shutDown(() => {})
  }

  join(name, role = 'editor', { hasWebRtc = true, access = this.access } = {}) {
    const member = new Member(this, name, accessFrom(access[role]), hasWebRtc)
    this.members.push(member)
    return member
  }

  pass(milliseconds) {
    this.clock.advance(milliseconds)
  }

  /** Waits until all these members are synced, have found their paths and have one digest. */
  settle(members = this.members, limit = 120_000) {
    const agree = () =>
      members.every(
        ({ status, session }) =>
          status.state === 'SYNCED' &&
          status.peers.every(({ path }) => path !== 'connecting') &&
          session.digest() === members[0].session.digest(),
      )
    if (!this.clock.advanceUntil(agree, limit)) {
      const states = members.map(({ name, status, session }) => `${name} ${status.state} ${session.digest()}`)
      throw new Error(`Members did not converge: ${states.join(', ')}`)
    }
  }

  logged(event) {
    return this.events.filter((line) => line.event === event)
  }
}
