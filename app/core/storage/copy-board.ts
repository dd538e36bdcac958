import { randomBytes } from '@noble/hashes/utils.js'
import * as encoding from 'lib0/encoding'
import * as Y from 'yjs'
import { newBoardAccess } from '../access/keys'
import { fragmentOf } from '../access/link'
import { successionOf } from '../access/succession'
import { Board } from '../board/board'
import type { MeasureText } from '../board/text/fonts'
import { writeBlob, type BlobStore } from './blobs'
import { deleteBoardDatabase, withBoardDatabase } from './board-database'
import { newRecord, reviseBoard } from './library'
import { UpdateLog } from './update-log'

export interface Original {
  readonly doc: Y.Doc
  readonly blobs: Pick<BlobStore, 'get'>
}

/** Titles and the names of blobs do not depend on how text is laid out. */
export const unmeasured: MeasureText = () => 0

/** An update that says of a stretch of one author's changes only that they are gone. */
function tombstone(client: number, clock: number, length: number): Uint8Array {
  const [authors, structs, collected, deletions] = [1, 1, 0, 0]
  return encoding.encode((encoder) => {
    for (const value of [authors, structs, client, clock, collected, length, deletions]) {
      encoding.writeVarUint(encoder, value)
    }
  })
}

/** Yjs holds back all that follows a lost change. No peer will ever bring that to a copy, so it is given up. */
function closeGaps(doc: Y.Doc): void {
  for (let pending = doc.store.pendingStructs; pending; pending = doc.store.pendingStructs) {
    const { from } = Y.parseUpdateMetaV2(pending.update)
    const gaps = [...from].filter(([client, clock]) => clock > Y.getState(doc.store, client))
    // Failing a gap in an author's own changes, the wait is for the last ones of an author with none held back.
    const tails = [...pending.missing].flatMap(([client, clock]) =>
      from.has(client) ? [] : [[client, clock + 1] as const],
    )
    const ends = (gaps.length > 0 ? gaps : tails).filter(
      ([client, end]) => end > Y.getState(doc.store, client),
    )
    if (ends.length === 0) return
    for (const [client, end] of ends) {
      const start = Y.getState(doc.store, client)
      if (end > start) Y.applyUpdate(doc, tombstone(client, start, end - start))
    }
  }
}

/** Stores a board as a new one that this browser owns, and returns the fragment that opens it. */
export async function copyBoard(original: Original, title?: string): Promise<string> {
  const access = newBoardAccess(randomBytes)
  const doc = new Y.Doc()
  Y.applyUpdate(doc, Y.encodeStateAsUpdate(original.doc))
  closeGaps(doc)
  successionOf(doc).clear()
  const board = new Board(doc, { measure: unmeasured })
  if (title !== undefined) board.setTitle(title)
  const record = { ...newRecord(access), isMadeHere: true, title: board.title.get(), changedAt: Date.now() }
  try {
    await withBoardDatabase(record.id, async (database) => {
      await new UpdateLog(database, doc).compact()
      for (const hash of board.blobsInUse()) {
        const blob = await original.blobs.get(hash)
        if (blob) await writeBlob(database, hash, blob)
      }
    })
    await reviseBoard(record, () => record)
  } catch (error) {
    // Half a copy would take up room where nobody can see it.
    await deleteBoardDatabase(record.id).catch(() => {})
    throw error
  }
  return fragmentOf(access.editor ?? access.own)
}
