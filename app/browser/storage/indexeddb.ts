import { unwrap, type IDBPDatabase, type IDBPObjectStore } from 'idb'
import type { Database, Layout, Reader, Schema, TableLayout, Transaction } from '../../core/storage/store'
import { openPatiently } from './patient-open'
import { replayLog } from './y-indexeddb'

type Table<Mode extends IDBTransactionMode> = IDBPObjectStore<unknown, ArrayLike<string>, string, Mode>

const rangeOf = (group?: string): IDBKeyRange | null =>
  group === undefined ? null : IDBKeyRange.bound([group], [group, []])

function readerOf(table: (name: string) => Table<'readonly' | 'readwrite'>): Reader<Schema> {
  return {
    get: async (name, key) => table(name).get(key),
    has: async (name, key) => (await table(name).getKey(key)) !== undefined,
    async find(name, listed) {
      const rows = table(name)
      return rows.index(rows.indexNames[0] ?? '').get(listed)
    },
    keys: async (name, group) => (await table(name).getAllKeys(rangeOf(group))) as string[],
    values: async (name, group) => table(name).getAll(rangeOf(group)),
    async entries(name) {
      const rows = table(name)
      const [keys, values] = await Promise.all([rows.getAllKeys(), rows.getAll()])
      return new Map(keys.map((key, index) => [key as string, values[index]]))
    },
  }
}

async function write<Result>(
  database: IDBPDatabase,
  tables: string[],
  change: (transaction: Transaction<Schema>) => Promise<Result>,
  { canBeRemade = false } = {},
): Promise<Result> {
  const transaction = database.transaction(tables, 'readwrite', {
    durability: canBeRemade ? 'relaxed' : 'strict',
  })
  const table = (name: string): Table<'readwrite'> => transaction.objectStore(name)
  // Whatever `change` does, the reason is reported once, below.
  transaction.done.catch(() => {})
  try {
    const changing = change({
      ...readerOf(table),
      put: (name, key, value) => table(name).put(value, table(name).keyPath ? undefined : key),
      add: (name, value) => table(name).add(value) as Promise<number>,
      delete: (name, key) => table(name).delete(key),
      finish: () => transaction.commit(),
    })
    return (await Promise.all([changing, transaction.done]))[0]
  } catch (error) {
    // Once one request fails the others say only "aborted". The transaction knows the first cause.
    const cause = transaction.error ?? error
    try {
      // Left alone, it would commit whatever `change` asked for before it failed.
      transaction.abort()
    } catch {
      // It has ended already.
    }
    throw cause
  }
}

/** Each table is an object store of the same name. */
export async function openDatabase<S extends Schema>(
  { name, version, tables }: Layout<S>,
  onClosed?: () => void,
): Promise<Database<S>> {
  const database: IDBPDatabase = await openPatiently(name, version, {
    upgrade(created) {
      for (const [table, { isNumbered, keyField, listField }] of Object.entries<TableLayout>(tables)) {
        const rows = created.createObjectStore(table, { autoIncrement: isNumbered, keyPath: keyField })
        if (listField) rows.createIndex(listField, listField, { multiEntry: true })
      }
    },
    blocking() {
      database.close()
      onClosed?.()
    },
    terminated: onClosed,
  })
  const opened: Database<Schema> = {
    ...readerOf((table) => {
      const { store, done } = database.transaction(table)
      // The request that failed gives the reason.
      done.catch(() => {})
      return store
    }),
    write: (...order) => write(database, ...order),
    replayLog: (doc, source) => replayLog(unwrap(database), doc, source),
    close: () => database.close(),
  }
  return opened as Database<S>
}
