import { atom } from 'nanostores'
import { vi } from 'vitest'
import { accessFrom } from '../../app/core/access/keys'
import { openBoard } from '../../app/core/open-board'
import { withBoardDatabase } from '../../app/core/storage/board-database'
import { findBoard, newRecord, reviseBoard } from '../../app/core/storage/library/library'
import '../../app/core/storage/library/predecessors'
import { readDocument } from '../../app/core/storage/log/update-log'
import { StoredBoard } from '../../app/core/storage/stored-board'
import { Board } from '../../app/core/board/board'
import { standingOf } from '../../app/core/visits/standing'
import { Visits } from '../../app/core/visits/visits'
import { estimateWidth } from '../support/estimate-width'
import { WATCH_PATH } from '../../signaling/protocol/watch'
import { Member, World } from './world'

export const BASE = 'http://board.test/'
const BEAT_MILLISECONDS = 4000

// Versions are compressed in real time, which must not fall within a history. They have tests of their own.
vi.spyOn(StoredBoard.prototype, 'keepVersion').mockResolvedValue()

function fail(error) {
  throw error
}

/** A browser profile with many boards, of which its tab has at most one open. */
export class Browser {
  isMetered = false
  visits = null
  opened = null
  outcomes = []
  /** The most sockets that its visits have had open at once, and the paths of all of them. */
  mostSockets = 0
  paths = []
  private sockets = new Set()

  constructor(
    protected world,
    readonly name,
  ) {
    const { store, machine, random } = new Member(world, name)
    Object.assign(this, { store, machine })
    this.ports = { store, clock: machine, random, date: Date.now, measure: estimateWidth, onError: fail }
  }

  /** Stores a link, as a team does. An owner has the board from the start. */
  async add(access, role = 'editor', fields = {}) {
    const own = role === 'owner' ? { isMadeHere: true, sharedAt: 1 } : { isAwaited: true }
    await reviseBoard(this.store, newRecord(accessFrom(access[role])), (record) => ({
      ...record,
      ...own,
      ...fields,
    }))
  }

  recordOf({ room }) {
    return findBoard(this.store, room)
  }

  /** The board as it is stored. */
  async read(access) {
    const doc = await withBoardDatabase(this.store, (await this.recordOf(access)).id, readDocument)
    return { name: this.name, doc, board: new Board(doc, { measure: estimateWidth, readOnly: true }) }
  }

  start() {
    this.visits ??= new Visits({
      ...this.ports,
      base: BASE,
      network: {
        openLink: null,
        openSocket: this.openSocket,
        processAt: async (path) => this.world.network.processOf?.(path.replace('rooms/', '')) ?? null,
      },
      openWatch: (events) => this.openSocket(WATCH_PATH, events),
      isMetered: () => this.isMetered,
      onVisited: (outcome) => this.outcomes.push(outcome),
    })
    this.tellVisits()
  }

  async quit() {
    await this.close()
    let isStopped = !this.visits
    void this.visits?.stop().then(() => (isStopped = true))
    this.visits = null
    await this.world.until(() => isStopped, 20_000, 50)
  }

  /** Shows a board in the tab. */
  async open(access, { isConnected = true } = {}) {
    await this.close()
    const { network } = this.world
    const { fragment } = await this.recordOf(access)
    this.opened = await openBoard(`${BASE}#${fragment}`, {
      ...this.ports,
      network: {
        openLink: null,
        openSocket: (room, events) => network.openSocket(this.name, this.machine, room, events),
      },
      profile: atom({ name: this.name, color: 'blue' }),
    })
    if (isConnected) this.opened.sharing.start()
    this.tellVisits()
    return this.opened
  }

  async close() {
    await this.opened?.close()
    this.opened = null
    this.tellVisits()
  }

  /** The documents that its tab keeps in step by itself. */
  protected get shown() {
    return this.opened ? [this.opened] : []
  }

  protected tellVisits() {
    const { shown } = this
    this.visits?.setOpen(new Map(shown.map((opened) => [opened.stored.record.get().id, standingOf(opened)])))
    this.stopBeating?.()
    this.stopBeating = shown[0] && this.machine.after(BEAT_MILLISECONDS, () => this.tellVisits())
  }

  private openSocket = (path, events) => {
    const socket = this.world.network.openSocket(this.name, this.machine, path, {
      message: events.message,
      closed() {
        forget()
        events.closed()
      },
    })
    const forget = () => this.sockets.delete(socket)
    this.paths.push(path)
    this.mostSockets = Math.max(this.mostSockets, this.sockets.add(socket).size)
    return {
      ...socket,
      close() {
        forget()
        socket.close()
      },
    }
  }
}

/** A world whose date is also the one that boards are stamped with. */
export function worldWith(names, settings = {}, seed = 1, Kind = Browser) {
  const world = new World(settings, seed)
  vi.spyOn(Date, 'now').mockImplementation(() => Math.round(world.date + world.clock.now()))
  return [world, ...names.map((name) => new Kind(world, name))]
}
