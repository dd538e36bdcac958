import { openDB } from 'idb'
import type { Board } from '../core/board/board'
import { readRecord, recordOf, type ShapeRecord } from '../core/board/document/record'
import { madeUpLetters } from '../core/board/text/letters'
import type { Deed } from './visit'

const STORE = 'earlier'

/** A shape's id, and the fields that it had before a visitor changed them. Null for a shape that a visitor made. */
type Entry = readonly [id: string, earlier: ShapeRecord | null]

export function deedsFrom(board: Board, entries: readonly Entry[]): Deed[] {
  return entries.flatMap(([id, earlier]) => {
    const after = board.get(id) && board.stored(id)
    if (!earlier) return { id, before: undefined, after }
    const before = readRecord(id, { ...(after && recordOf(after)), ...earlier })
    if (!before) return []
    before.letters = before.text === after?.text ? after.letters : madeUpLetters(before.text)
    return { id, before, after }
  })
}

/** The first release kept a visit in the browser. One that an upgrade interrupted is taken out of there. */
export async function takeOlderVisit(board: Board, boardId: string): Promise<Deed[]> {
  const database = await openDB('meshboard-kiosk', 1, {
    upgrade: (fresh) => void fresh.createObjectStore(STORE),
  }).catch(() => undefined)
  const ofBoard = IDBKeyRange.bound([boardId], [boardId, []])
  const entries: Entry[] = (await database?.getAll(STORE, ofBoard)) ?? []
  if (entries.length > 0) await database?.delete(STORE, ofBoard)
  database?.close()
  return deedsFrom(board, entries)
}
