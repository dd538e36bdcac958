import { randomBytes } from '@noble/hashes/utils.js'
import type { DBSchema, IDBPDatabase } from 'idb'
import { ROLES, type Role } from '../../../signaling/protocol/proof'
import { DEVICE_SEED_BYTES } from '../access/device'
import type { Access } from '../access/keys'
import { fragmentOf } from '../access/link'
import { commit } from './commit'
import { openPatiently } from './patient-open'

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
  readonly title: string
  /** Null while the board has never held anything. */
  readonly changedAt: number | null
  /** When another device was last seen to have stored it, to within a day. */
  readonly sharedAt: number | null
  readonly binnedAt: number | null
}

export interface Thumbnail {
  /** The `changedAt` of the board that it shows. */
  readonly changedAt: number | null
  readonly png: ArrayBuffer
}

export interface BackupRecord {
  readonly writtenAt: number
  /** The file that keeps itself up to date, if there is one, and a digest of the boards that it holds. */
  readonly living: { readonly file: FileSystemFileHandle; readonly holds: string } | null
}

interface LibrarySchema extends DBSchema {
  boards: { key: string; value: BoardRecord; indexes: { rooms: string } }
  thumbnails: { key: [id: string, theme: string]; value: Thumbnail }
  device: { key: 'seed'; value: Uint8Array }
  backup: { key: 'latest'; value: BackupRecord }
}

const FORMAT = 1

/** Opens the list of boards for one job. With no lasting connection, there is none to lose or to block an upgrade. */
async function withLibrary<Result>(
  use: (library: IDBPDatabase<LibrarySchema>) => Promise<Result>,
): Promise<Result> {
  const library = await openPatiently<LibrarySchema>('meshboard', FORMAT, {
    upgrade(created) {
      created
        .createObjectStore('boards', { keyPath: 'id' })
        .createIndex('rooms', 'rooms', { multiEntry: true })
      for (const store of ['thumbnails', 'device', 'backup'] as const) created.createObjectStore(store)
    },
  })
  try {
    return await use(library)
  } finally {
    library.close()
  }
}

/** The boards that have ever held anything, the last changed first. */
export async function listBoards(): Promise<BoardRecord[]> {
  const records = await withLibrary((library) => library.getAll('boards'))
  return records
    .filter(({ changedAt }) => changedAt !== null)
    .sort((a, b) => Number(b.changedAt) - Number(a.changedAt))
}

/** The board that has, or once had, this room. */
export function findBoard(room: string): Promise<BoardRecord | undefined> {
  return withLibrary((library) => library.getFromIndex('boards', 'rooms', room))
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

/** Takes keys that are newer or stronger than the record's, and no others. */
export function withKeys(record: BoardRecord, access: Access): BoardRecord {
  const keys = { fragment: fragmentOf(access.own), role: access.role }
  if (!record.rooms.includes(access.room))
    return { ...record, ...keys, rooms: [access.room, ...record.rooms] }
  const isStronger = ROLES.indexOf(access.role) > ROLES.indexOf(record.role)
  return record.rooms[0] === access.room && isStronger ? { ...record, ...keys } : record
}

/** Changes a record in one transaction, since other tabs change it too. A missing one starts as `known`. */
export function reviseBoard(
  known: BoardRecord,
  revise: (record: BoardRecord) => BoardRecord,
): Promise<BoardRecord> {
  return withLibrary((library) =>
    commit(library, ['boards'], async (transaction) => {
      const boards = transaction.objectStore('boards')
      const stored = await boards.index('rooms').get(known.rooms[0] ?? known.id)
      const revised = revise(stored ?? known)
      if (JSON.stringify(revised) !== JSON.stringify(stored)) await boards.put(revised)
      return revised
    }),
  )
}

/** Takes a board off the list. Its rooms may pass to an heir, so that its old links still lead somewhere. */
export function unlistBoard({ id, rooms }: BoardRecord, heirId?: string): Promise<void> {
  return withLibrary((library) =>
    commit(library, ['boards', 'thumbnails'], async (transaction) => {
      const boards = transaction.objectStore('boards')
      const heir = heirId && (await boards.get(heirId))
      if (heir) await boards.put({ ...heir, rooms: [...new Set([...heir.rooms, ...rooms])] })
      await boards.delete(id)
      await transaction.objectStore('thumbnails').delete(IDBKeyRange.bound([id], [id, []]))
    }),
  )
}

/** The secret behind this browser profile's identity, made on first use. */
export function deviceSeed(): Promise<Uint8Array> {
  return withLibrary((library) =>
    commit(library, ['device'], async (transaction) => {
      const device = transaction.objectStore('device')
      const stored = await device.get('seed')
      if (stored instanceof Uint8Array && stored.length === DEVICE_SEED_BYTES) return stored
      const seed = randomBytes(DEVICE_SEED_BYTES)
      await device.put(seed, 'seed')
      return seed
    }),
  )
}

export function readBackupRecord(): Promise<BackupRecord | undefined> {
  return withLibrary((library) => library.get('backup', 'latest'))
}

export async function writeBackupRecord(record: BackupRecord): Promise<void> {
  await withLibrary((library) => library.put('backup', record, 'latest'))
}

export function readThumbnail(id: string, theme: string): Promise<Thumbnail | undefined> {
  return withLibrary((library) => library.get('thumbnails', [id, theme]))
}

export async function writeThumbnail(id: string, theme: string, thumbnail: Thumbnail): Promise<void> {
  await withLibrary((library) => library.put('thumbnails', thumbnail, [id, theme]))
}
