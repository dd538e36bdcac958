import type { IDBPDatabase, IDBPTransaction, StoreNames } from 'idb'

/** Runs one transaction. Resolves when it is on disk, and rejects with the reason why it is not. */
export async function commit<Schema, const Names extends StoreNames<Schema>[], Result>(
  database: IDBPDatabase<Schema>,
  stores: Names,
  change: (transaction: IDBPTransaction<Schema, Names, 'readwrite'>) => Promise<Result>,
): Promise<Result> {
  const transaction = database.transaction(stores, 'readwrite', { durability: 'strict' })
  // Whatever `change` does, the reason is reported once, below.
  transaction.done.catch(() => {})
  try {
    const [result] = await Promise.all([change(transaction), transaction.done])
    return result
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
