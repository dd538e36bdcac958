import * as Y from 'yjs'
import type { Access } from '../../access/keys'
import { predecessorsOf } from '../../access/succession'
import { readBlob, writeBlob } from '../pictures/blobs'
import { deleteBoardDatabase, withBoardDatabase, type BoardDatabase } from '../board-database'
import type { Store } from '../store'
import { findBoard, unlistBoard } from './library'
import { forgetLocalTraces } from './local-traces'
import { readDocument, UpdateLog } from '../log/update-log'
import { writeVersion } from '../versions/versions'

export interface Heir {
  readonly id: string
  readonly access: Access
  readonly doc: Y.Doc
  readonly database: BoardDatabase
}

async function copyBelongings(from: BoardDatabase, to: BoardDatabase): Promise<void> {
  for (const hash of await from.keys('blobs')) {
    const blob = await readBlob(from, hash)
    if (blob) await writeBlob(to, hash, blob)
  }
  for (const version of await from.values('versions')) {
    const contents = await from.get('versionContents', version.id)
    if (contents) await writeVersion(to, version, contents)
  }
}

/**
 * Someone who was away when links were reset has the board twice: under the old keys, with their unsent work,
 * and under the new. This makes one of the two, on the word of the old owner's signature alone.
 */
export async function absorbPredecessors(store: Store, { id, access, doc, database }: Heir): Promise<void> {
  for (const room of predecessorsOf(doc, access.room)) {
    const old = await findBoard(store, room)
    // A board that has moved on is no longer the old owner's to give away.
    if (!old || old.id === id || old.rooms[0] !== room) continue
    const isAbsorbed = await withBoardDatabase(store, old.id, async (oldDatabase) => {
      const work = Y.encodeStateAsUpdate(await readDocument(oldDatabase))
      if (!Y.snapshotContainsUpdate(Y.snapshot(doc), work)) {
        // A viewer's document never changes locally, so the unsent work stays where it is.
        if (!access.editor) return false
        Y.applyUpdate(doc, work)
      }
      await new UpdateLog(database, doc).append([work])
      await copyBelongings(oldDatabase, database)
      return true
    })
    if (!isAbsorbed) continue
    forgetLocalTraces(store, old.id, id)
    await unlistBoard(store, old, id)
    store.announce(old.rooms)
    await deleteBoardDatabase(store, old.id)
  }
}
