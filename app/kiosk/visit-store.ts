import { openDB } from 'idb'
import type { ReadableAtom } from 'nanostores'
import type { Earlier, VisitStore } from './visit'

const STORE = 'earlier'

/** Without IndexedDB it keeps nothing, and then the board that it would mend is not kept either. */
export async function openVisitStore(board: string, isSaved: ReadableAtom<boolean>): Promise<VisitStore> {
  const ofBoard = IDBKeyRange.bound([board], [board, []])
  const database = await openDB('meshboard-kiosk', 1, {
    upgrade: (fresh) => void fresh.createObjectStore(STORE),
  }).catch(() => undefined)
  let stopWaiting: (() => void) | undefined

  function forget(): void {
    stopWaiting?.()
    stopWaiting = undefined
    database?.delete(STORE, ofBoard).catch(console.warn)
  }

  return {
    found: ((await database?.getAll(STORE, ofBoard)) ?? []) as [string, Earlier][],
    write(entries) {
      if (stopWaiting) forget()
      const transaction = database?.transaction(STORE, 'readwrite')
      const puts = entries.map((entry) => transaction?.store.put(entry, [board, entry[0]]))
      Promise.all([...puts, transaction?.done]).catch(console.warn)
    },
    clear() {
      // Until the mended board is on disk, a power cut would bring the visit back.
      if (isSaved.get()) forget()
      else stopWaiting ??= isSaved.listen((isNow) => isNow && forget())
    },
  }
}
