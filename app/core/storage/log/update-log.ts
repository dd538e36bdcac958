import * as Y from 'yjs'
import { holdsBackContent } from '../../yjs/gaps'
import type { BoardDatabase } from '../board-database'
import type { Store } from '../store'
import { intactPart, withChecksum } from './checksum'
import { OWN_GROUPS, recordInherited, recordOwnUpdate } from './own-work'

const MIN_ROWS_TO_COMPACT = 200
/** Compacting costs as much as the board is large, so a large board waits for more rows. */
const BYTES_PER_ROW_ALLOWED = 4096
const SLACK_BYTES = 1024 * 1024
/** A log of this size takes about a frame to compact. */
const MAX_BYTES_ON_THREAD = 256 * 1024

async function readRows(database: BoardDatabase): Promise<Map<number, Uint8Array | undefined>> {
  try {
    return await database.entries('updates')
  } catch {
    // Browsers keep a large row in a file of its own, and one missing file fails a read of them all.
    const keys = await database.keys('updates')
    return new Map(await Promise.all(keys.map(async (key) => [key, await readRow(database, key)] as const)))
  }
}

async function readRow(database: BoardDatabase, key: number): Promise<Uint8Array | undefined> {
  try {
    return await database.get('updates', key)
  } catch (error) {
    // Any other error may pass, and must not cost a sound row its place.
    if (error instanceof DOMException && error.name === 'NotReadableError') return undefined
    throw error
  }
}

/** A document's rows in its board's database. */
export class UpdateLog {
  /** The size of each row that is known to be in the document. Only these may be compacted away. */
  private readonly rows = new Map<number, number>()
  private isTidying = false
  /** What the log held before any own work was recorded. It is stored with the next row. */
  private inherited: Uint8Array | null = null
  private recentOwnUpdates = 0

  constructor(
    private readonly database: BoardDatabase,
    private readonly doc: Y.Doc,
    private readonly mergeElsewhere?: Store['mergeElsewhere'],
  ) {}

  private get wantsCompacting(): boolean {
    let [total, largest] = [0, 0]
    for (const size of this.rows.values()) [total, largest] = [total + size, Math.max(largest, size)]
    return (
      this.rows.size > Math.max(MIN_ROWS_TO_COMPACT, total / BYTES_PER_ROW_ALLOWED) ||
      total > 3 * largest + SLACK_BYTES
    )
  }

  /** Merges every intact row into the document, and says whether damage has cost it anything. */
  async load(): Promise<{ isDamaged: boolean }> {
    const rows = await readRows(this.database)
    const damaged = new Map([...rows].filter(([, row]) => !intactPart(row)))
    if (damaged.size > 0) await this.setAside(damaged)
    await this.database.replayLog(this.doc, this)
    for (const [key, row] of rows) if (row && !damaged.has(key)) this.rows.set(key, row.length)
    const [inherited, recent] = await Promise.all([
      this.database.keys('envelopes', OWN_GROUPS.inherited),
      this.database.keys('envelopes', OWN_GROUPS.recent),
    ])
    if (inherited.length === 0) this.inherited = Y.encodeStateVector(rows.size > 0 ? this.doc : new Map())
    this.recentOwnUpdates = recent.length
    const hasGaps = holdsBackContent(this.doc)
    return { isDamaged: damaged.size > 0 || (hasGaps && (await this.database.keys('custom')).length > 0) }
  }

  /** Whether a transaction with this origin came out of the log, and so need not go into it. */
  isSourceOf(origin: unknown): boolean {
    return (origin as { source?: unknown } | null)?.source === this
  }

  /** `own` are those of the updates that were made on this device. */
  append(updates: readonly Uint8Array[], own: readonly Uint8Array[] = []): Promise<void> {
    const rows = new Map(updates.map((update) => [update, withChecksum(update)]))
    return this.replace(
      [],
      [...rows.values()],
      own.map((update) => rows.get(update) ?? withChecksum(update)),
    )
  }

  /** Rows that other tabs wrote are left alone, so any number of tabs can compact at once. */
  compact(own: readonly Uint8Array[] = []): Promise<void> {
    return this.replace(
      [...this.rows.keys()],
      [withChecksum(Y.encodeStateAsUpdate(this.doc))],
      own.map(withChecksum),
    )
  }

  /** Compacts if it is time to, and keeps a large board's share of that work off this thread. */
  async tidy(): Promise<void> {
    if (this.recentOwnUpdates > MIN_ROWS_TO_COMPACT) {
      this.recentOwnUpdates = 0
      void import('./own-work-reader')
        .then(({ settleOwnWork }) => settleOwnWork(this.database))
        .catch(() => {})
    }
    if (this.isTidying || !this.wantsCompacting) return
    const keys = [...this.rows.keys()]
    if (
      !this.mergeElsewhere ||
      [...this.rows.values()].reduce((sum, size) => sum + size) <= MAX_BYTES_ON_THREAD
    )
      return this.compact()
    this.isTidying = true
    try {
      const stored = await readRows(this.database)
      const merged = await this.mergeElsewhere(keys.map((key) => stored.get(key)))
      await (merged ? this.putFirst(merged, keys) : this.compact())
    } finally {
      this.isTidying = false
    }
  }

  private async replace(
    oldKeys: readonly number[],
    rows: readonly Uint8Array[],
    own: readonly Uint8Array[],
  ): Promise<void> {
    const [keys] = await this.database.write(['updates', 'envelopes'], (transaction) => {
      const requests = Promise.all([
        Promise.all(rows.map((row) => transaction.add('updates', row))),
        Promise.all(oldKeys.map((key) => transaction.delete('updates', key))),
        Promise.all(own.map((row) => recordOwnUpdate(transaction, row))),
        this.inherited && recordInherited(transaction, this.inherited),
      ])
      // A closing tab may not live to see the requests succeed, which an automatic commit waits for.
      transaction.finish()
      return requests
    })
    this.inherited = null
    this.recentOwnUpdates += own.length
    for (const key of oldKeys) this.rows.delete(key)
    for (const [index, key] of keys.entries()) this.rows.set(key, rows[index]?.length ?? 0)
  }

  /** Rows written since the merge began go behind it. Yjs holds back an update that comes early, at a cost for each later one. */
  private async putFirst(merged: Uint8Array, oldKeys: readonly number[]): Promise<void> {
    const moves = await this.database.write(['updates'], async (transaction) => {
      await Promise.all(oldKeys.map((key) => transaction.delete('updates', key)))
      const later = await transaction.entries('updates')
      const keys = [...later.keys()]
      await Promise.all(keys.map((key) => transaction.delete('updates', key)))
      return Promise.all(
        [merged, ...later.values()].map(async (row, at) => ({
          from: keys[at - 1],
          to: await transaction.add('updates', row),
          size: row.length,
        })),
      )
    })
    for (const key of oldKeys) this.rows.delete(key)
    for (const { from, to, size } of moves)
      if (from === undefined || this.rows.delete(from)) this.rows.set(to, size)
  }

  private async setAside(rows: ReadonlyMap<number, unknown>): Promise<void> {
    await this.database.write(['updates', 'custom'], (transaction) =>
      Promise.all(
        [...rows].flatMap(([key, row]) => [
          transaction.put('custom', key, row),
          transaction.delete('updates', key),
        ]),
      ),
    )
  }
}

/** Throws a log away, and starts it again from one update. */
export function restartLog(database: BoardDatabase, update: Uint8Array): Promise<void> {
  return database.write(['updates'], async (rows) => {
    await Promise.all((await rows.keys('updates')).map((key) => rows.delete('updates', key)))
    await rows.add('updates', withChecksum(update))
  })
}

/** A board's intact updates, without the cost of building its document. */
export async function readUpdates(database: BoardDatabase): Promise<Uint8Array[]> {
  return [...(await readRows(database)).values()].flatMap((row) => intactPart(row) ?? [])
}

export async function readDocument(database: BoardDatabase): Promise<Y.Doc> {
  const doc = new Y.Doc()
  await new UpdateLog(database, doc).load()
  return doc
}
