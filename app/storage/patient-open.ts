import { openDB, type IDBPDatabase, type OpenDBCallbacks } from 'idb'

const PATIENCE_MILLISECONDS = 10_000

/** Opens a database, or fails: a browser can leave the request unanswered for ever. */
export async function openPatiently<Schema>(
  name: string,
  format: number,
  callbacks: OpenDBCallbacks<Schema>,
): Promise<IDBPDatabase<Schema>> {
  const opening = openDB<Schema>(name, format, callbacks)
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new DOMException('The database did not open.', 'TimeoutError'))
      opening.then((late) => late.close(), reject)
    }, PATIENCE_MILLISECONDS)
    opening.finally(() => clearTimeout(timer)).then(resolve, reject)
  })
}
