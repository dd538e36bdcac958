import { randomBytes } from '@noble/hashes/utils.js'
import * as Y from 'yjs'
import { deviceFrom } from '../../access/device'
import type { Access } from '../../access/keys'
import { predecessorsOf, type Predecessor } from '../../access/succession-notes'
import { Board } from '../../board/board'
import { t } from '../../language/translate'
import { nextClock } from '../../yjs/items'
import { deleteBoardDatabase, withBoardDatabase, type BoardDatabase } from '../board-database'
import { carriedOver, readOwnWork, type OwnWork } from '../log/own-work-reader'
import { readDocument, UpdateLog } from '../log/update-log'
import { readBlob, writeBlob } from '../pictures/blobs'
import type { Store } from '../store'
import { packVersion } from '../versions/version-contents'
import { writeVersion } from '../versions/versions'
import { unmeasured } from '../../board/text/fonts'
import { deviceSeed, findBoard, unlistBoard } from './library'
import { forgetLocalTraces } from './local-traces'

export interface Heir {
  readonly id: string
  readonly access: Access
  readonly doc: Y.Doc
  readonly database: BoardDatabase
}

/** `left-behind` says that some of an old copy is only in a version. */
export type Absorption = 'done' | 'left-behind'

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

/** Whether an owner saw this device in a room, or in a later one, and left it out on purpose. */
async function wasRemoved(
  store: Store,
  predecessors: readonly Predecessor[],
  room: string,
): Promise<boolean> {
  const { subject } = deviceFrom(await deviceSeed(store, randomBytes))
  const since = predecessors.slice(0, predecessors.findIndex((one) => one.room === room) + 1)
  return since.some(({ revocation }) => revocation?.removed.includes(subject))
}

/**
 * Brings what was done on this device from a copy of an old room's board, and nothing else: a removed person may
 * have written in that room, or deleted there, since the reset. `unfit` says that a viewer has work to bring.
 */
export async function carryOver(
  store: Store,
  { access, doc, database }: Omit<Heir, 'id'>,
  old: { readonly room: string; readonly doc: Y.Doc; readonly work: OwnWork },
): Promise<'done' | 'left-behind' | 'unfit'> {
  const isRemoved = await wasRemoved(store, predecessorsOf(doc, access.room), old.room)
  const holds = (update: Uint8Array): boolean => Y.snapshotContainsUpdate(Y.snapshot(doc), update)
  if (!isRemoved) {
    const work = carriedOver(old.work, old.doc, doc)
    if (!holds(work)) {
      // A viewer's document never changes locally, so the unsent work stays where it is.
      if (!access.editor) return 'unfit'
      Y.applyUpdate(doc, work)
    }
    await new UpdateLog(database, doc).append([work], [work])
  }
  const shapes = holds(Y.encodeStateAsUpdate(old.doc))
    ? []
    : new Board(old.doc, { measure: unmeasured }).all()
  if (shapes.length === 0) return 'done'
  const about = {
    reason: 'named',
    name: t('Your copy from before the new link'),
    takenAt: Date.now(),
  } as const
  const { version, contents } = await packVersion(shapes, about)
  await writeVersion(database, { ...version, id: `${old.room} ${version.digest}` }, contents)
  return 'left-behind'
}

/**
 * Someone who was away when links were reset has the board twice: under the old keys, with their unsent work,
 * and under the new. This makes one of the two, on the word of the old owner's signature alone.
 * While the new room's board is not all here it does nothing, and calls `tryAgain` when more has come.
 */
export async function absorbPredecessors(
  store: Store,
  heir: Heir,
  tryAgain = (): void => {},
): Promise<Absorption> {
  const { id, access, doc, database } = heir
  const predecessors = predecessorsOf(doc, access.room)
  let absorption: Absorption = 'done'
  for (const { room } of predecessors) {
    const old = await findBoard(store, room)
    // A board that has moved on is no longer the old owner's to give away.
    if (!old || old.id === id || old.rooms[0] !== room) continue
    if (predecessors[0]?.brought.some(([client, clock]) => nextClock(doc, client) < clock)) {
      doc.once('update', tryAgain)
      break
    }
    const outcome = await withBoardDatabase(store, old.id, async (oldDatabase) => {
      const [oldDoc, work] = [await readDocument(oldDatabase), await readOwnWork(oldDatabase)]
      const carried = await carryOver(store, heir, { room, doc: oldDoc, work })
      if (carried !== 'unfit') await copyBelongings(oldDatabase, database)
      return carried
    })
    if (outcome === 'unfit') continue
    if (outcome === 'left-behind') absorption = outcome
    forgetLocalTraces(store, old.id, id)
    await unlistBoard(store, old, id)
    store.announce(old.rooms)
    await deleteBoardDatabase(store, old.id)
  }
  return absorption
}
