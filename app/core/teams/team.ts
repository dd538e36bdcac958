import { randomBytes } from '@noble/hashes/utils.js'
import { atom } from 'nanostores'
import type * as v from 'valibot'
import { systemClock, type Clock, type RandomBytes } from '../../../signaling/platform/clock'
import type { Access, TeamKind } from '../access/keys'
import { predecessorsOf } from '../access/succession-notes'
import { openBoard, type OpenBoard, type OpenOptions } from '../open-board'
import type { BoardRecord } from '../storage/library/library'
import { BoardList } from './board-list'
import { TeamPictures } from './pictures'
import { Roster } from './roster'
import { Shelf } from './shelf'
import { TeamKeys } from './team-keys'

/** What a team opens its own document and its boards with. */
export interface TeamOptions extends Omit<OpenOptions, 'onStartedOver' | 'syncTabs'> {
  /** The address of the app. */
  readonly base: string
}

export const openByFragment = (fragment: string, options: TeamOptions & OpenOptions): Promise<OpenBoard> =>
  openBoard(new URL(`#${fragment}`, options.base).href, options)

/** An open document, seen as a team. It is stored, shared, held and reset as any board is. */
export class Team {
  readonly keys: TeamKeys
  readonly list: BoardList
  readonly roster: Roster
  readonly pictures: TeamPictures
  /** Counts the changes to the document and to its keys. */
  readonly revision = atom(0)
  readonly clock: Clock
  readonly random: RandomBytes
  readonly date: () => number
  private knownRooms: Set<string> | undefined
  private queue: Promise<unknown> = Promise.resolve()

  constructor(
    readonly opened: OpenBoard,
    readonly options: TeamOptions,
  ) {
    this.clock = options.clock ?? systemClock
    this.random = options.random ?? randomBytes
    this.date = options.date ?? Date.now
    this.keys = new TeamKeys(opened, this.random)
    this.list = new BoardList(opened.board, this.keys)
    this.roster = new Roster(opened)
    this.pictures = new TeamPictures(opened)
    const count = (): void => {
      this.knownRooms = undefined
      this.revision.set(this.revision.get() + 1)
    }
    opened.stored.doc.on('update', count)
    opened.membership.seat.listen(count)
  }

  get access(): Access {
    return this.opened.sharing.access.get()
  }

  get kind(): TeamKind {
    return this.access.own.kind ?? 'team'
  }

  get name(): string {
    return this.opened.board.title.get()
  }

  get record(): BoardRecord {
    return this.opened.stored.record.get()
  }

  /** The team's room and those before it. Each is this device's own knowledge, or has an owner's signature. */
  get rooms(): ReadonlySet<string> {
    const { room } = this.access
    const noted = (): string[] => predecessorsOf(this.opened.stored.doc, room).map((old) => old.room)
    return (this.knownRooms ??= new Set([room, ...this.record.rooms, ...noted()]))
  }

  /** All of the list has arrived, and this device has not been left out of a reset. */
  get isHere(): boolean {
    const { status, isOut } = this.opened.sharing
    return status.get().hasBoard && !status.get().isPartial && !isOut.get()
  }

  get canEdit(): boolean {
    return this.isHere && this.opened.board.isWritable
  }

  rename(name: string): void {
    this.opened.board.edit((edit) => edit.setTitle(name))
  }

  /** A place for one sort of entry, such as templates. */
  shelf<Value extends object>(name: string, schema: v.GenericSchema<unknown, Value>): Shelf<Value> {
    return new Shelf(this.opened.board, name, schema)
  }

  /** Those of a device's records that it has seen in this team's list. */
  boardsAmong(records: readonly BoardRecord[]): BoardRecord[] {
    const { rooms } = this
    return records.filter(({ teams, successor }) => !successor && teams?.some((room) => rooms.has(room)))
  }

  /** The record, noted as being in this team or as not. */
  marked(record: BoardRecord, isListed: boolean): BoardRecord {
    if (isListed) return { ...record, teams: [...new Set(record.teams).add(this.access.room)] }
    const { rooms } = this
    return { ...record, teams: record.teams?.filter((room) => !rooms.has(room)) }
  }

  /** Runs work on both the list and the library, one piece at a time, so that none sees another half done. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work)
    this.queue = result.catch(() => {})
    return result
  }
}
