import { randomBytes } from '@noble/hashes/utils.js'
import * as Y from 'yjs'
import { newBoardAccess } from '../../access/keys'
import { fragmentOf } from '../../access/link'
import { successionOf } from '../../access/succession'
import { Board } from '../../board/board'
import { unmeasured } from '../../board/text/fonts'
import { closeGaps } from '../../yjs/gaps'
import { writeBlob, type BlobStore } from '../pictures/blobs'
import { deleteBoardDatabase, withBoardDatabase } from '../board-database'
import type { Store } from '../store'
import { newRecord, reviseBoard } from './library'
import { UpdateLog } from '../log/update-log'

export interface Original {
  readonly doc: Y.Doc
  readonly blobs: Pick<BlobStore, 'get'>
}

/** Stores a board as a new one that this browser owns, and returns the fragment that opens it. */
export async function copyBoard(store: Store, original: Original, title?: string): Promise<string> {
  const access = newBoardAccess(randomBytes)
  const doc = new Y.Doc()
  Y.applyUpdate(doc, Y.encodeStateAsUpdate(original.doc))
  closeGaps(doc)
  successionOf(doc).clear()
  // A workshop does not go on in a copy.
  for (const name of ['facilitators', 'groups']) doc.getMap(name).clear()
  const board = new Board(doc, { measure: unmeasured })
  board.edit((edit) => {
    edit.eraseDeleted()
    if (title !== undefined) edit.setTitle(title)
  })
  const record = { ...newRecord(access), isMadeHere: true, title: board.title.get(), changedAt: Date.now() }
  try {
    await withBoardDatabase(store, record.id, async (database) => {
      await new UpdateLog(database, doc).compact()
      for (const hash of board.picturesShown()) {
        const blob = await original.blobs.get(hash)
        if (blob) await writeBlob(database, hash, blob)
      }
    })
    await reviseBoard(store, record, () => record)
  } catch (error) {
    // Half a copy would take up room where nobody can see it.
    await deleteBoardDatabase(store, record.id).catch(() => {})
    throw error
  }
  return fragmentOf(access.editor ?? access.own)
}
