import { randomBytes } from '@noble/hashes/utils.js'
import { atom } from 'nanostores'
import { setTimeout as pause } from 'node:timers/promises'
import { systemClock } from '../../../signaling/platform/clock'
import type { Access } from '../../core/access/keys'
import { passesIn, type Passes } from '../../core/access/passes'
import type { OpenBoard } from '../../core/open-board'
import { unmeasured } from '../../core/board/text/fonts'
import { wasLeftOut } from '../../core/storage/library/left-out'
import { newRecord, reviseBoard, withKeys, type BoardRecord } from '../../core/storage/library/library'
import { isAtRest } from '../../core/sync/status'
import { OpenTeams } from '../../core/teams/open-teams'
import type { Team, TeamOptions } from '../../core/teams/team'
import { signIn, tend } from '../../core/teams/upkeep'
import { caughtUp } from '../../core/teams/waiting'
import { standingOf } from '../../core/visits/standing'
import { isTeam } from '../../core/visits/visitable'
import { Visits } from '../../core/visits/visits'
import { BoardError, lockedOutError } from '../board-error'
import { accessIn, urlOf } from '../links'
import { nodeNetwork, nodeWatchPorts } from '../network'
import { Attendance } from './attendance'
import { BackupFolder } from './backup-folder'
import type { FolderOptions } from './board-file'
import { currentCopyOf, wantedAmong } from './wanted'

const LOOK_MILLISECONDS = 250
/** How long the server may be away, and boards may wait with none arriving, before the log says so. */
const PATIENCE_MILLISECONDS = { server: 5000, boards: 30_000 }
const MAX_NAMED = 5
const UNREACHABLE = 'The server cannot be reached, or has its relay switched off.'
/** The same warning is given at most this often. */
const REPEAT_MILLISECONDS = 10 * 60_000

export interface KeeperOptions extends FolderOptions {
  /** What members see it as. */
  readonly name: string
  readonly accessCode?: string
}

/** How a board or a team stands. `kept` says that it has been compared with its room, and all of it is in its file. */
export interface Kept {
  readonly id: string
  readonly title: string
  readonly file?: string
  readonly state: 'kept' | 'waiting' | 'reset'
}

/** The address of the one server that the links name. */
function serverOf(links: readonly string[]): string {
  const [base = '', ...others] = new Set(links.map((link) => new URL('.', urlOf(link)).href))
  if (others.length > 0)
    throw new BoardError(
      'bad-link',
      'These links name different servers. Run a keeper for each, with its own folder.',
    )
  return base
}

/**
 * A member that never sleeps. It does what a browser on Home does: it keeps its teams open, and visits its boards
 * when they have news or someone wants them. Its store is a folder of backup files.
 */
export class Keeper {
  private readonly options: TeamOptions
  private readonly teams: OpenTeams
  private readonly attendance: Attendance
  private readonly visits: Visits
  /** The rooms whose latest visit left nothing wanting. */
  private readonly upToDate = new Set<string>()
  private isLockedOut = false
  private connectedAt = performance.now()
  private waiting = { count: 0, since: 0 }

  /** Reads the folder. Of the boards there, it stays on those that the links lead to. */
  static async start(links: readonly string[], given: KeeperOptions): Promise<Keeper> {
    const [base, named] = [serverOf(links), links.map(accessIn)]
    const options = { ...given, warn: withoutRepeats(given.warn) }
    const folder = await BackupFolder.open(options)
    const { store, records } = folder
    for (const access of named)
      await reviseBoard(store, newRecord(access), (record) => withKeys(record, access))
    const all = [...records.values()]
    const wanted = wantedAmong(
      all,
      named.map(({ room }) => room),
    )
    for (const record of all)
      if (!wanted.has(record))
        await reviseBoard(store, record, (stored) => ({ ...stored, binnedAt: Date.now() }))
    const keeper = new Keeper(base, named, folder, options)
    await keeper.teams.refresh()
    keeper.reportOpen()
    return keeper
  }

  private constructor(
    base: string,
    private readonly named: readonly Access[],
    private readonly folder: BackupFolder,
    private readonly settings: KeeperOptions,
  ) {
    const options = {
      ...{
        base,
        store: folder.store,
        measure: unmeasured,
        clock: systemClock,
        random: randomBytes,
        date: Date.now,
      },
      network: nodeNetwork(base, this.passes()),
      profile: atom({ name: settings.name, color: 'blue' }),
      isUnattended: true,
      onError: (error: unknown) => settings.warn((error as Error).message),
    }
    this.options = options
    this.teams = new OpenTeams(options, () => this.visits.libraryChanged())
    this.attendance = new Attendance(options)
    this.visits = new Visits({
      ...options,
      ...nodeWatchPorts(base),
      onVisited: ({ record, isComplete, standing }) =>
        void this.upToDate[isComplete && standing.place === 'present' ? 'add' : 'delete'](
          record.rooms[0] ?? '',
        ),
    })
  }

  /** Keeps the boards for a moment, and gives how they stand. It rejects when going on is of no use. */
  async next({ attends }: { attends: boolean }): Promise<Kept[]> {
    await pause(LOOK_MILLISECONDS)
    const { accessCode, warn } = this.settings
    const records = [...this.folder.records.values()]
    const copies = this.named.flatMap(({ room }) => currentCopyOf(room, records) ?? [])
    if (copies.every((record) => this.isLeftOut(record))) throw new BoardError('reset')
    // Without a code, it is still let in where it has been before, and wherever someone else is.
    if (this.isLockedOut && (accessCode || !records.some(({ id }) => this.folder.fileNameOf(id))))
      throw lockedOutError('locked', !!accessCode)
    await this.look(copies, attends).catch(this.options.onError)
    const standings = this.standings()
    const now = performance.now()
    if (this.visits.isConnected) this.connectedAt = now
    else if (now - this.connectedAt > PATIENCE_MILLISECONDS.server) warn(`${UNREACHABLE} Still trying.`)
    const waiting = standings.filter(({ state }) => state === 'waiting').length
    if (waiting === 0 || waiting !== this.waiting.count) this.waiting = { count: waiting, since: now }
    else if (attends && this.visits.isConnected && now - this.waiting.since > PATIENCE_MILLISECONDS.boards)
      warn(this.shortfall().message)
    return standings
  }

  /** Why not every board is kept. */
  shortfall(): BoardError {
    const standings = this.standings()
    const lacking = standings.filter(({ state }) => state !== 'kept')
    const names = lacking
      .flatMap(({ file, title }) => file ?? (title || []))
      .slice(0, MAX_NAMED)
      .join(', ')
    const { code, message } = this.causeOf(lacking)
    return new BoardError(
      code,
      `${lacking.length} of ${standings.length} not backed up${names && ` (${names})`}. ${message}`,
    )
  }

  /** Resolves when every file is written, and nothing keeps the program from ending. */
  async stop(): Promise<void> {
    await Promise.all([this.visits.stop(), this.attendance.stop(), this.teams.stop()])
    await this.folder.close()
  }

  private causeOf(lacking: readonly Kept[]): BoardError {
    if (this.folder.isFailing) return new BoardError('not-stored', 'Files cannot be written.')
    if (lacking.every(({ state }) => state === 'reset')) return new BoardError('reset')
    if (!this.visits.isConnected) return new BoardError('unreachable', UNREACHABLE)
    if (this.isLockedOut) return new BoardError('access-code')
    return new BoardError(lacking.some(({ file }) => !file) ? 'nobody' : 'incomplete')
  }

  private get open(): OpenBoard[] {
    return [...this.teams.teams.get().map(({ opened }) => opened), ...this.attendance.boards]
  }

  private async look(named: readonly BoardRecord[], attends: boolean): Promise<void> {
    // A team bins the boards that leave it, but these were asked for by their own links.
    for (const record of named)
      if (record.binnedAt !== null)
        await reviseBoard(this.folder.store, record, (stored) => ({ ...stored, binnedAt: null }))
    if (attends) await this.attendance.attend(this.visits.inUse().filter((record) => !isTeam(record)))
    this.reportOpen()
    for (const opened of this.open) {
      const { stored, sharing } = opened
      const { room } = sharing.access.get()
      const status = sharing.status.get()
      if (!isAtRest(status) || !status.hasBoard || status.isPartial || !stored.isSavedWithPictures.get())
        continue
      const team = this.teams.teams.get().find((one) => one.opened === opened)
      if (team && !this.upToDate.has(room)) await this.settleIn(team)
      this.upToDate.add(room)
    }
  }

  /** A backup must not end before the team's boards are listed, or the owner has the card that keeps this device in. */
  private async settleIn(team: Team): Promise<void> {
    await tend(team)
    await signIn(team)
    await caughtUp(team.opened, team.clock)
    this.visits.libraryChanged()
  }

  /** It never says that it is present, or two keepers would each stay for the other. */
  private reportOpen(): void {
    const standings = this.open.map(
      (opened) => [opened.stored.record.get().id, { ...standingOf(opened), place: 'away' }] as const,
    )
    this.visits.setOpen(new Map(standings))
  }

  private isLeftOut({ rooms: [room = ''], successor }: BoardRecord): boolean {
    return !successor && wasLeftOut(this.folder.store.settings, room)
  }

  private standings(): Kept[] {
    const records = [...this.folder.records.values()]
    return records.flatMap((record) => {
      const { id, title, binnedAt, successor } = record
      if (binnedAt !== null || (successor && currentCopyOf(id, records) !== record)) return []
      const isKept = this.upToDate.has(record.rooms[0] ?? '') && !successor
      const state = this.isLeftOut(record) ? 'reset' : isKept ? 'kept' : 'waiting'
      return { id, title, file: this.folder.fileNameOf(id), state }
    })
  }

  /** The code is never stored. The core forgets it when the server refuses, which is how that is heard of here. */
  private passes(): Passes {
    const stored = passesIn(() => this.folder.store.settings)
    return {
      keepPass: stored.keepPass,
      keepCode: () => void (this.isLockedOut = true),
      credentialsFor: (room) => ({
        ...stored.credentialsFor(room),
        code: (!this.isLockedOut && this.settings.accessCode) || undefined,
      }),
    }
  }
}

function withoutRepeats(warn: (message: string) => void): (message: string) => void {
  const givenAt = new Map<string, number>()
  return (message) => {
    const now = performance.now()
    for (const [old, at] of givenAt) if (now - at > REPEAT_MILLISECONDS) givenAt.delete(old)
    if (givenAt.has(message)) return
    givenAt.set(message, now)
    warn(message)
  }
}
