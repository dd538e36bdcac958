import * as Y from 'yjs'
import type { Cancel } from '../../../signaling/platform/clock'
import type { Database, Key, Layout, Schema, Store, TableLayout, Transaction } from './store'

type Row = readonly [key: Key, value: unknown]

interface Table extends TableLayout {
  /** By the JSON of their keys. */
  readonly rows: Map<string, Row>
  lastNumber: number
}

interface Contents {
  readonly version: number
  readonly tables: Map<string, Table>
  /** For each open connection, the way to take the database from it. */
  readonly evictions: Set<() => void>
  /** Transactions run one after another. */
  turn: Promise<unknown>
}

const rank = (key: Key): number | string => (Array.isArray(key) ? key.join('\0') : key)

/** Each write adds to `undo` the way to take it back. Rows are copied in and out, as a disk would. */
function transactionOn({ tables }: Contents, undo: (() => void)[]): Transaction<Schema> {
  function table(name: string): Table {
    const found = tables.get(name)
    if (!found) throw new DOMException(`There is no table called ${name}.`, 'NotFoundError')
    return found
  }

  function list(name: string, group?: string): Row[] {
    return [...table(name).rows.values()]
      .filter(([key]) => group === undefined || (Array.isArray(key) && key[0] === group))
      .sort(([a], [b]) => (rank(a) < rank(b) ? -1 : 1))
  }

  function set(name: string, key: Key, row: Row | undefined): void {
    const [{ rows }, id] = [table(name), JSON.stringify(key)]
    const place = (placed: Row | undefined): unknown => (placed ? rows.set(id, placed) : rows.delete(id))
    const before = rows.get(id)
    undo.push(() => place(before))
    place(structuredClone(row))
  }

  return {
    get: async (name, key) => structuredClone(table(name).rows.get(JSON.stringify(key))?.[1]),
    has: async (name, key) => table(name).rows.has(JSON.stringify(key)),
    async find(name, listed) {
      const { listField = '' } = table(name)
      const row = list(name).find(([, value]) =>
        (value as Record<string, string[]>)[listField]?.includes(listed),
      )
      return structuredClone(row?.[1])
    },
    keys: async (name, group) => list(name, group).map(([key]) => key),
    values: async (name, group) => list(name, group).map(([, value]) => structuredClone(value)),
    entries: async (name) => new Map(structuredClone(list(name))),
    put: async (name, key, value) => set(name, key, [key, value]),
    async add(name, value) {
      const key = ++table(name).lastNumber
      set(name, key, [key, value])
      return key
    },
    delete: async (name, key) => set(name, key, undefined),
    finish() {},
  }
}

function connectTo(contents: Contents, onClosed?: () => void): Database<Schema> {
  function close(): void {
    contents.evictions.delete(evict)
  }

  function evict(): void {
    close()
    onClosed?.()
  }

  function run<Result>(use: (transaction: Transaction<Schema>) => Promise<Result>): Promise<Result> {
    if (!contents.evictions.has(evict))
      return Promise.reject(new DOMException('The database is closed.', 'InvalidStateError'))
    const undo: (() => void)[] = []
    const result = contents.turn.then(() => use(transactionOn(contents, undo)))
    contents.turn = result.catch(() => undo.reverse().forEach((takeBack) => takeBack()))
    return result
  }

  contents.evictions.add(evict)
  return {
    get: (table, key) => run((rows) => rows.get(table, key)),
    has: (table, key) => run((rows) => rows.has(table, key)),
    find: (table, listed) => run((rows) => rows.find(table, listed)),
    keys: (table, group) => run((rows) => rows.keys(table, group)),
    values: (table, group) => run((rows) => rows.values(table, group)),
    entries: (table) => run((rows) => rows.entries(table)),
    write: (_tables, change) => run(change),
    async replayLog(doc, source) {
      const updates = (await run((rows) => rows.values('updates'))) as Uint8Array[]
      Y.transact(doc, () => updates.forEach((update) => Y.applyUpdate(doc, update)), { source }, false)
    },
    close,
  }
}

/** As between tabs, nothing is heard from within the call that tells it. */
function channel<News>(): { tell(news: News): void; listen(listener: (news: News) => void): Cancel } {
  const listeners = new Set<(news: News) => void>()
  return {
    tell: (news) => queueMicrotask(() => listeners.forEach((listener) => listener(news))),
    listen(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
  }
}

/** A store that lasts as long as the program. It waits for no timer, so it suits a simulated clock. */
export function memoryStore(): Store {
  const databases = new Map<string, Contents>()
  const texts = new Map<string, string>()
  const [announcements, changes] = [channel<readonly string[]>(), channel<unknown>()]
  return {
    async open<S extends Schema>({ name, version, tables }: Layout<S>, onClosed?: () => void) {
      const contents = databases.get(name) ?? {
        version,
        tables: new Map(
          Object.entries<TableLayout>(tables).map(([table, layout]) => [
            table,
            { ...layout, rows: new Map(), lastNumber: 0 },
          ]),
        ),
        evictions: new Set(),
        turn: Promise.resolve(),
      }
      if (contents.version > version) throw new DOMException('The database is newer.', 'VersionError')
      databases.set(name, contents)
      return connectTo(contents, onClosed) as Database<S>
    },
    async delete(name) {
      const contents = databases.get(name)
      databases.delete(name)
      contents?.evictions.forEach((evict) => evict())
    },
    settings: {
      getItem: (key) => texts.get(key) ?? null,
      setItem: (key, value) => changes.tell(texts.set(key, value)),
      removeItem: (key) => changes.tell(texts.delete(key)),
      onChange: changes.listen,
    },
    announce: announcements.tell,
    onAnnouncement: announcements.listen,
  }
}
