import type { Database, Store, Transaction } from './store'

interface StoredBlob {
  readonly type: string
  // Some browsers cannot store a Blob in a private window.
  readonly bytes: Uint8Array<ArrayBuffer>
}

/** `deletion` is the state just before many shapes went, and `restore` the state that a version replaced. */
export const VERSION_REASONS = ['automatic', 'deletion', 'restore', 'named'] as const

/** A past state of a board. */
export interface Version {
  readonly id: string
  readonly reason: (typeof VERSION_REASONS)[number]
  readonly name: string
  readonly takenAt: number
  readonly shapeCount: number
  readonly blobs: readonly string[]
  readonly size: number
  readonly digest: string
}

/** Each board has a database of its own. `updates` and `custom` are y-indexeddb's layout. */
type BoardSchema = {
  updates: { key: number; value: Uint8Array }
  /** Damaged rows of `updates`, which are set aside and never thrown away. */
  custom: { key: number; value: unknown }
  /** A viewer's envelopes by room, the groups of `own-work.ts`, and miniatures. A new table would shut out older tabs. */
  envelopes: { key: [group: string, mark: string]; value: Uint8Array }
  blobs: { key: string; value: StoredBlob }
  /** When each blob was last known to be needed. */
  blobUses: { key: string; value: number }
  versions: { key: string; value: Version }
  versionContents: { key: string; value: Uint8Array<ArrayBuffer> }
}

export type BoardDatabase = Database<BoardSchema>
export type BoardTransaction = Transaction<BoardSchema>

const FORMAT = 1

const nameOf = (id: string): string => `meshboard-board-${id}`

/** Undefined for any database but a board's. */
export const boardIdIn = (name: string): string | undefined => /^meshboard-board-(.*)/.exec(name)?.[1]

/** `onClosed` is called if the store or another tab takes the database away. */
export function openBoardDatabase(store: Store, id: string, onClosed?: () => void): Promise<BoardDatabase> {
  const tables = {
    updates: { isNumbered: true },
    custom: {},
    envelopes: {},
    blobs: {},
    blobUses: {},
    versions: { keyField: 'id' },
    versionContents: {},
  }
  return store.open<BoardSchema>({ name: nameOf(id), version: FORMAT, tables }, onClosed)
}

export async function withBoardDatabase<Result>(
  store: Store,
  id: string,
  use: (database: BoardDatabase) => Promise<Result>,
): Promise<Result> {
  const database = await openBoardDatabase(store, id)
  try {
    return await use(database)
  } finally {
    database.close()
  }
}

export const deleteBoardDatabase = (store: Store, id: string): Promise<void> => store.delete(nameOf(id))
