import { openDB, type IDBPDatabase, type OpenDBCallbacks } from 'idb'

const PATIENCE_MILLISECONDS = 10_000

/** A browser can leave a request unanswered for ever, as when a frozen tab holds its database. */
export function patiently<Result>(
  request: Promise<Result>,
  onLate?: (result: Result) => void,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new DOMException('The database did not answer.', 'TimeoutError'))
      request.then(onLate, reject)
    }, PATIENCE_MILLISECONDS)
    request.finally(() => clearTimeout(timer)).then(resolve, reject)
  })
}

export async function openPatiently<Schema>(
  name: string,
  format: number,
  callbacks: OpenDBCallbacks<Schema>,
): Promise<IDBPDatabase<Schema>> {
  return patiently(openDB<Schema>(name, format, callbacks), (late) => late.close())
}
