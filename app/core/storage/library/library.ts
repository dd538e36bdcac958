import type { RandomBytes } from '../../../../signaling/platform/clock'
import { ROLES, type Role } from '../../../../signaling/protocol/proof'
import { DEVICE_SEED_BYTES } from '../../access/device'
import type { Access } from '../../access/keys'
import { fragmentOf, kindOfLink } from '../../access/link'
import { deletedBoardError } from '../failure'
import type { Database, Layout, Store } from '../store'

/** What this browser knows of a board without opening it. Times are milliseconds since 1970. */
export interface BoardRecord {
  /** Names the board's database. It is the board's first room here, and outlasts a reset of links. */
  readonly id: string
  /** The board's room now, then those that it had before. */
  readonly rooms: readonly string[]
  /** The best link to the current room that this browser has been given, and its role. */
  readonly fragment: string
  readonly role: Role
  readonly isMadeHere: boolean
  /** Its link was opened, but nobody has given this device the board yet. It may hold what was drawn meanwhile. */
  readonly isAwaited?: boolean
  readonly title: string
  /** Null while the board has never held anything. */
  readonly changedAt: number | null
  /** When a board that was made here became shared: its link was handed out, or another device came. */
  readonly sharedAt: number | null
  /** It has been shared, or its links reset, and neither the server nor another device has taken it since. */
  readonly isUntaken?: boolean
  /** When this device last had reason to think that it had everyone's changes, and the server's copy then. */
  readonly inStepAt?: number
  readonly heldCopy?: string
  readonly binnedAt: number | null
  readonly isStarred?: boolean
  /** The name of the folder that this person keeps it in. */
  readonly folder?: string
  /** The latest revocation that this device made or followed. One of the current room has yet to be confirmed. */
  readonly reset?: string
  /** The link to go on with, on a device that was kept in a reset and heard of it too late to bring this copy. */
  readonly successor?: string
  /** The teams in whose lists this device has seen it, each by one of the team's rooms. */
  readonly teams?: readonly string[]
  readonly visited?: LastVisit
}

/** How the last background visit left a board, so that it need not be opened to say how it stands. */
export interface LastVisit {
  readonly at: number
  readonly room: string
  /** The record's `changedAt` at the time. Another means that the mark is out of date. */
  readonly changedAt: number | null
  readonly tag: string
  readonly mark: string
  /** The board's tag before its links were last reset. */
  readonly formerTag?: string
  /** The server process that had the room, if there is a proxy. */
  readonly process?: string
}

type LibrarySchema = {
  boards: { key: string; value: BoardRecord }
  /** Each board's pictures and summary: see `previews.ts`. A new table would shut out earlier releases' tabs. */
  thumbnails: { key: [id: string, name: string]; value: unknown }
  device: { key: 'seed'; value: Uint8Array }
  /** What the platform knows of its latest backup. */
  backup: { key: 'latest'; value: unknown }
}

/** Only a shared board is given to the server. One that came by a link is shared already. */
export const isShared = ({ sharedAt, isMadeHere }: BoardRecord): boolean => sharedAt !== null || !isMadeHere

const LAYOUT: Layout<LibrarySchema> = {
  name: 'meshboard',
  version: 1,
  tables: { boards: { keyField: 'id', listField: 'rooms' }, thumbnails: {}, device: {}, backup: {} },
}

/** Opens the list of boards for one job. With no lasting connection, there is none to lose or to block an upgrade. */
export async function withLibrary<Result>(
  store: Store,
  use: (library: Database<LibrarySchema>) => Promise<Result>,
): Promise<Result> {
  const library = await store.open(LAYOUT)
  try {
    return await use(library)
  } finally {
    library.close()
  }
}

/** The boards and teams that have ever held anything, the last changed first. */
export async function listRecords(store: Store): Promise<BoardRecord[]> {
  const records = await withLibrary(store, (library) => library.values('boards'))
  return records
    .filter(({ changedAt }) => changedAt !== null)
    .sort((a, b) => Number(b.changedAt) - Number(a.changedAt))
}

/** As `listRecords`, without the teams. */
export const listBoards = async (store: Store): Promise<BoardRecord[]> =>
  (await listRecords(store)).filter(({ fragment }) => !kindOfLink(fragment))

/** The board that has, or once had, this room. */
export function findBoard(store: Store, room: string): Promise<BoardRecord | undefined> {
  return withLibrary(store, (library) => library.find('boards', room))
}

export function newRecord(access: Access): BoardRecord {
  return {
    id: access.room,
    rooms: [access.room],
    fragment: fragmentOf(access.own),
    role: access.role,
    isMadeHere: false,
    title: '',
    changedAt: null,
    sharedAt: null,
    binnedAt: null,
  }
}

/** Takes keys that are newer or stronger than the record's, and no others. A copy that stays behind takes none. */
export function withKeys(record: BoardRecord, access: Access): BoardRecord {
  const keys = { fragment: fragmentOf(access.own), role: access.role }
  if (!record.rooms.includes(access.room))
    return record.successor ? record : { ...record, ...keys, rooms: [access.room, ...record.rooms] }
  const isStronger = ROLES.indexOf(access.role) > ROLES.indexOf(record.role)
  return record.rooms[0] === access.room && isStronger ? { ...record, ...keys } : record
}

/**
 * Changes a record in one transaction, since other tabs change it too. A missing one starts as `known`, unless it
 * `wasListed` and someone has deleted it since: then this rejects.
 */
export function reviseBoard(
  store: Store,
  known: BoardRecord,
  revise: (record: BoardRecord) => BoardRecord,
  wasListed = false,
): Promise<BoardRecord> {
  return withLibrary(store, (library) =>
    library.write(['boards', 'device'], async (rows) => {
      const stored = await rows.find('boards', known.rooms[0] ?? known.id)
      // A browser that clears its storage takes the seed too, and an open board is then stored again.
      if (!stored && wasListed && (await rows.has('device', 'seed'))) throw deletedBoardError()
      const revised = revise(stored ?? known)
      if (JSON.stringify(revised) !== JSON.stringify(stored)) await rows.put('boards', revised.id, revised)
      return revised
    }),
  )
}

/** Takes a board off the list. Its rooms may pass to an heir, so that its old links still lead somewhere. */
export function unlistBoard(
  store: Store,
  { id, rooms, teams, isStarred, folder }: BoardRecord,
  heirId?: string,
): Promise<void> {
  return withLibrary(store, (library) =>
    library.write(['boards', 'thumbnails'], async (rows) => {
      const heir = heirId && (await rows.get('boards', heirId))
      if (heir)
        await rows.put('boards', heir.id, {
          teams,
          isStarred,
          folder,
          ...heir,
          rooms: [...new Set([...heir.rooms, ...rooms])],
        })
      await rows.delete('boards', id)
      for (const key of await rows.keys('thumbnails', id)) await rows.delete('thumbnails', key)
    }),
  )
}

/** The secret behind this browser profile's identity, made on first use. */
export function deviceSeed(store: Store, random: RandomBytes): Promise<Uint8Array> {
  return withLibrary(store, (library) =>
    library.write(['device'], async (rows) => {
      const stored = await rows.get('device', 'seed')
      if (stored instanceof Uint8Array && stored.length === DEVICE_SEED_BYTES) return stored
      const seed = random(DEVICE_SEED_BYTES)
      await rows.put('device', 'seed', seed)
      return seed
    }),
  )
}
