import { base64urlnopad } from '@scure/base'
import { Alarm } from '../../../signaling/platform/clock'
import { MARK_LENGTH, WATCH_LIMITS } from '../../../signaling/protocol/watch'
import { accessFrom } from '../access/keys'
import { readFragment } from '../access/link'
import { findBoard, reviseBoard, type BoardRecord } from '../storage/library/library'
import { boardsOfLostProcesses } from './lost-processes'
import { REASONS, Schedule, type Reason, type Situation } from './schedule'
import { tagOf, UNKNOWN_MARK, type Standing } from './standing'
import { Visit, type Outcome, type VisitOptions } from './visit'
import { isTeam, isVisitable, listVisitable } from './visitable'
import { Watch, type WatchPorts } from './watch'

/** With the watch, that makes three sockets. */
const MAX_VISITS = 2
const LIST_MILLISECONDS = 5000
const PROCESSES_MILLISECONDS = 20_000
/** How long boards wait, after connecting, for a team that a tab has open. */
const OPEN_TEAM_MILLISECONDS = 10_000
const PLAN_MILLISECONDS = 1000
const LEAST_PAUSE_MILLISECONDS = 100
/** Boards beyond these, the oldest, have only their rounds. Some room is left for the tags of closed rooms. */
const MAX_WATCHED = WATCH_LIMITS.boards - WATCH_LIMITS.boardsPerMessage

export interface VisitsOptions extends VisitOptions, Pick<WatchPorts, 'openWatch'> {
  /** While this is true nothing is visited, and the server hears only of the boards that are open. */
  isMetered?(): boolean
  /** Hears of each visit once its board is stored and closed. */
  onVisited?(outcome: Outcome): void
}

interface Entry {
  record: BoardRecord
  standing: Standing
  isWatched: boolean
  schedule: Schedule
  underWay?: { readonly visit: Visit; readonly reason: Reason }
}

function standingIn({ visited, rooms, fragment }: BoardRecord): Standing {
  const known = visited?.room === rooms[0] ? visited : undefined
  const tag = known?.tag ?? tagOf(accessFrom(readFragment(fragment)))
  return { tag, mark: known?.mark ?? UNKNOWN_MARK, place: 'away', isLatest: false }
}

/**
 * Keeps a store's shared boards in step while they are closed. The watch says which are worth a visit. At most one
 * visit waits for someone, so the other is soon free to answer, and two devices never wait for each other in vain.
 */
export class Visits {
  /** By board id, the last changed first. */
  private entries = new Map<string, Entry>()
  private open: ReadonlyMap<string, Standing> = new Map()
  private readonly running = new Map<Entry, Promise<void>>()
  private startedAt = -Infinity
  private isStopped = false
  private readonly watch: Watch
  private readonly listing: Alarm
  private readonly planning: Alarm
  private readonly checking: Alarm

  constructor(private readonly options: VisitsOptions) {
    const { clock, random, network, openWatch } = options
    this.watch = new Watch({ clock, random, openWatch, processAt: network.processAt }, () => this.plan())
    this.listing = new Alarm(clock, () => void this.list().catch(options.onError))
    this.planning = new Alarm(clock, () => this.plan())
    this.checking = new Alarm(clock, () => void this.checkProcesses())
    this.listing.set(0)
    this.checking.set(LIST_MILLISECONDS)
  }

  /** Names the boards that are open elsewhere on this device, by id. They are reported, and not visited. */
  setOpen(open: ReadonlyMap<string, Standing>): void {
    const hasClosed = [...this.open.keys()].some((id) => !open.has(id))
    const hasOpened = [...open.keys()].some((id) => !this.open.has(id))
    this.open = open
    if (this.isStopped) return
    for (const id of open.keys()) this.entries.get(id)?.underWay?.visit.cancel()
    if (hasClosed || hasOpened) this.listing.set(0)
    else this.report()
  }

  /** The watch is connected to a server that visits can go through. */
  get isConnected(): boolean {
    return this.watch.pause !== null
  }

  /** Reads the library now, instead of within a few seconds. */
  libraryChanged(): void {
    if (!this.isStopped) this.listing.set(0)
  }

  /** The boards that someone else has open. */
  inUse(): BoardRecord[] {
    return [...this.entries].flatMap(([id, { record, standing }]) =>
      this.watch.callFor((this.open.get(id) ?? standing).tag)?.isInUse ? record : [],
    )
  }

  /** Resolves when the store will be touched no more. */
  async stop(): Promise<void> {
    this.isStopped = true
    for (const alarm of [this.listing, this.planning, this.checking]) alarm.clear()
    this.watch.stop()
    for (const { underWay } of this.running.keys()) underWay?.visit.cancel()
    await Promise.all(this.running.values())
  }

  private get isMetered(): boolean {
    return this.options.isMetered?.() ?? false
  }

  private async list(): Promise<void> {
    this.listing.set(LIST_MILLISECONDS)
    const records = await listVisitable(this.options.store)
    if (this.isStopped) return
    const before = this.entries
    this.entries = new Map()
    for (const record of records) {
      const known = before.get(record.id)
      const isSameRoom = known?.record.rooms[0] === record.rooms[0]
      const standing = known && (isSameRoom || known.underWay) ? known.standing : standingIn(record)
      const isWatched = this.entries.size < MAX_WATCHED || this.open.has(record.id)
      if (known && standing.tag !== known.standing.tag) this.sendOff(known.standing.tag)
      // A new link is followed without the rest that is due after a visit to the old room.
      const schedule = known && known.record.successor === record.successor ? known.schedule : new Schedule()
      this.entries.set(record.id, Object.assign(known ?? {}, { record, standing, isWatched, schedule }))
    }
    for (const { record, underWay } of this.running.keys())
      if (this.isMetered || !this.entries.has(record.id)) underWay?.visit.cancel()
    this.report()
    this.plan()
  }

  private async checkProcesses(): Promise<void> {
    this.checking.set(PROCESSES_MILLISECONDS)
    const { processAt } = this.options.network
    if (!processAt || this.isMetered || this.watch.pause === null) return
    const elsewhere = [...this.entries.values()].flatMap(({ record, schedule }) =>
      schedule.hasLostProcess || record.visited?.process === this.watch.process ? [] : record,
    )
    for (const { id } of await boardsOfLostProcesses(elsewhere, processAt)) {
      const entry = this.entries.get(id)
      if (entry) entry.schedule.hasLostProcess = true
    }
  }

  private report(): void {
    const { isMetered } = this
    const standings = [...this.entries].flatMap(
      ([id, { standing, isWatched }]) => this.open.get(id) ?? (isWatched && !isMetered ? standing : []),
    )
    for (const standing of standings) this.watch.report(standing)
    this.watch.keepOnly(new Set(standings.map(({ tag }) => tag)))
  }

  /** Has those who still watch a room that was reset visit it, and so learn of the reset. */
  private sendOff(tag: string): void {
    const mark = base64urlnopad.encode(this.options.random(MARK_LENGTH)).slice(0, MARK_LENGTH)
    this.watch.reportOnce({ tag, mark, place: 'away', isLatest: true })
  }

  private situationOf({ standing: { tag, mark }, isWatched }: Entry): Situation | undefined {
    const call = isWatched ? this.watch.callFor(tag) : { latest: mark, others: [] }
    return call && { ...call, mark, connection: this.watch.connections }
  }

  /** The first board that is due for each reason. Boards wait for the teams, which may bring them new links. */
  private firstDue(now: number): Map<Reason, [Entry, Situation]> {
    const [due, date] = [new Map<Reason, [Entry, Situation]>(), this.options.date()]
    const waitsForTabs = now - this.watch.connectedAt < OPEN_TEAM_MILLISECONDS
    let isTeamBehind = false
    for (const [id, entry] of this.entries) {
      if (isTeamBehind && !isTeam(entry.record)) break
      const open = this.open.get(id)
      const situation = entry.underWay || open ? undefined : this.situationOf(entry)
      const reason = situation && entry.schedule.reasonAt(now, date, entry.record, situation)
      if (reason && !due.has(reason)) due.set(reason, [entry, situation])
      if (isTeam(entry.record))
        isTeamBehind ||= open ? waitsForTabs && !open.isLatest : !situation || !!reason
    }
    return due
  }

  /** Starts the visits that are due, as far as there are sockets for them. */
  private plan(): void {
    const { pause } = this.watch
    if (this.isStopped || pause === null || this.isMetered || this.running.size >= MAX_VISITS) return
    const now = this.options.clock.now()
    const wait = this.startedAt + Math.max(pause, LEAST_PAUSE_MILLISECONDS) - now
    this.planning.set(wait > 0 ? wait : PLAN_MILLISECONDS)
    const due = this.firstDue(now)
    if ([...this.running.keys()].some(({ underWay }) => underWay?.reason === 'meet')) due.delete('meet')
    const reason = REASONS.find((one) => due.has(one) && (one === 'answer' || wait <= 0))
    const next = reason && due.get(reason)
    if (!next) return
    if (reason !== 'answer') this.startedAt = now
    this.running.set(next[0], this.visit(...next, reason))
    this.plan()
  }

  private async visit(entry: Entry, situation: Situation, reason: Reason): Promise<void> {
    const { store, clock, onError } = this.options
    const visit = new Visit(
      this.options,
      (standing) => reason === 'meet' && this.awaitOthers(entry, standing),
    )
    entry.underWay = { visit, reason }
    // Opening a board that has been deleted since it was listed would store it again.
    const outcome = await findBoard(store, entry.record.rooms[0] ?? '')
      .then((record) => (record && isVisitable(record) ? visit.run(record) : undefined))
      .catch(onError)
    entry.standing = { ...entry.standing, place: 'away', isLatest: false }
    if (outcome) await this.record(entry, outcome).catch(onError)
    entry.schedule.visited(clock.now(), situation, outcome ?? {})
    if (isTeam(entry.record) && !this.isStopped) await this.list().catch(onError)
    entry.underWay = undefined
    this.running.delete(entry)
    if (this.isStopped) return
    this.report()
    this.plan()
  }

  /** Says that this device is waiting in the room. False once nobody who is away has a copy that differs. */
  private awaitOthers(entry: Entry, { tag, mark }: Standing): boolean {
    entry.standing = { tag, mark, place: 'waiting', isLatest: false }
    this.watch.report(entry.standing)
    return this.watch.callFor(tag)?.others.some(({ place }) => place === 'away') ?? true
  }

  private async record(entry: Entry, outcome: Outcome): Promise<void> {
    const { store, network, date, onVisited } = this.options
    const { record, standing, isComplete, hadNews } = outcome
    const [room = ''] = record.rooms
    // A tab that opened the board meanwhile may have read it before the visit wrote.
    if (hadNews && this.open.has(record.id)) store.announce([room])
    if (isComplete) {
      const { tag, mark } = standing
      const before = record.visited
      const formerTag = before?.tag === tag ? before.formerTag : before?.tag
      const process = (this.watch.process && (await network.processAt?.(`rooms/${room}`))) || undefined
      const visited = { room, tag, mark, formerTag, process, changedAt: record.changedAt, at: date() }
      const revised = await reviseBoard(store, record, (current) => ({ ...current, visited }), true)
      if (formerTag) this.sendOff(formerTag)
      if (record.id === entry.record.id)
        Object.assign(entry, { record: revised, standing: { ...standing, place: 'away' } })
    }
    onVisited?.(outcome)
  }
}
