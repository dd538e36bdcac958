import { randomBytes } from '@noble/hashes/utils.js'
import { atom } from 'nanostores'
import { setTimeout as pause } from 'node:timers/promises'
import { systemClock } from '../../../signaling/platform/clock'
import type { Access } from '../../core/access/keys'
import { passesIn, type Passes } from '../../core/access/passes'
import type { OpenBoard } from '../../core/open-board'
import { unmeasured } from '../../core/storage/library/copy-board'
import { wasLeftOut } from '../../core/storage/library/left-out'
import { newRecord, reviseBoard, withKeys, type BoardRecord } from '../../core/storage/library/library'
import { isAtRest } from '../../core/sync/status'
import { OpenTeams } from '../../core/teams/open-teams'
import type { TeamOptions } from '../../core/teams/team'
import { tend } from '../../core/teams/upkeep'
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
    throw new BoardError('bad-link', 'These links name different servers. Run a keeper for each, with its own folder.')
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
  /** The boards whose latest visit left nothing wanting. */
  private readonly upToDate = new Set<string>()
  private isLockedOut = false

  /** Reads the folder. Of the boards there, it stays on those that the links lead to. */
  static async start(links: readonly string[], given: KeeperOptions): Promise<Keeper> {
    const [base, named] = [serverOf(links), links.map(accessIn)]
    const options = { ...given, warn: withoutRepeats(given.warn) }
    const folder = await BackupFolder.open(options)
    const { store, records } = folder
    for (const access of named) await reviseBoard(store, newRecord(access), (record) => withKeys(record, access))
    const all = [...records.values()]
    const wanted = wantedAmong(all, named.map(({ room }) => room))
    for (const record of all)
      if (!wanted.has(record)) await reviseBoard(store, record, (stored) => ({ ...stored, binnedAt: Date.now() }))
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
      ...{ base, store: folder.store, measure: unmeasured, clock: systemClock, random: randomBytes, date: Date.now },
      network: nodeNetwork(base, this.passes()),
      profile: atom({ name: settings.name, color: 'blue' }),
      isUnattended: true,
      onError: (error: unknown) => settings.warn((error as Error).message),
    }
    this.options = options
    this.teams = new OpenTeams(options)
    this.attendance = new Attendance(options)
    this.visits = new Visits({
      ...options,
      ...nodeWatchPorts(base),
      onVisited: ({ record, isComplete, standing }) =>
        void this.upToDate[isComplete && standing.place === 'present' ? 'add' : 'delete'](record.id),
    })
  }

  /** Keeps the boards, and gives how they stand a few times a second. It throws when going on is of no use. */
  async *run({ attends }: { attends: boolean }): AsyncGenerator<Kept[]> {
    for (;;) {
      await pause(LOOK_MILLISECONDS)
      if (this.isLockedOut) throw lockedOutError('locked', !!this.settings.accessCode)
      const records = [...this.folder.records.values()]
      const copies = this.named.flatMap(({ room }) => currentCopyOf(room, records) ?? [])
      if (copies.every((record) => this.isLeftOut(record))) throw new BoardError('reset')
      await this.look(copies, attends).catch(this.options.onError)
      yield this.standings()
    }
  }

  /** Resolves when every file is written, and nothing keeps the program from ending. */
  async stop(): Promise<void> {
    await Promise.all([this.visits.stop(), this.attendance.stop(), this.teams.stop()])
    await this.folder.settled()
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
      const { id } = stored.record.get()
      const status = sharing.status.get()
      if (!isAtRest(status) || !status.hasBoard || status.isPartial || !stored.isSavedWithPictures.get()) continue
      const team = this.teams.teams.get().find((one) => one.opened === opened)
      // A team counts only once its boards are listed, or a backup could end without them.
      if (team && !this.upToDate.has(id)) await tend(team)
      this.upToDate.add(id)
    }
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
      const isKept = this.upToDate.has(id) && !successor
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
