import * as Y from 'yjs'
import { loadFastSignatures } from '../../../../signaling/protocol/signature'
import { openEnvelope } from '../../access/envelope'
import { accessFrom, type Access } from '../../access/keys'
import { readFragment } from '../../access/link'
import { Board } from '../../board/board'
import type { Store } from '../store'
import { ENTRIES, readBoard, readIndex, type BackedUpBoard } from './backup-format'
import type { Progress } from './backup-writer'
import { restoreLibrary } from './my-library'
import { restoreNotes } from './private-notes'
import { writeBlob } from '../pictures/blobs'
import { withBoardDatabase, type BoardDatabase } from '../board-database'
import { unmeasured } from '../../board/text/fonts'
import { findBoard, newRecord, reviseBoard, withKeys, type BoardRecord } from '../library/library'
import { absorbPredecessors, carryOver } from '../library/predecessors'
import { forgetPreviews } from '../library/previews'
import { readView, writeView } from '../library/remembered-view'
import { writeEnvelopes } from '../envelopes/envelope-store'
import { writeOwnWork } from '../log/own-work-reader'
import { UpdateLog } from '../log/update-log'
import { writeVersion } from '../versions/versions'

/** Each entry by name, unpacked when it is called. */
export type BackupContents = ReadonlyMap<string, () => Promise<Blob>>

export interface Restoration {
  readonly restored: number
  /** Boards, pictures and library items in the file that could not be read. */
  readonly damaged: number
  /** Boards whose private notes could not be read or stored. */
  readonly withoutNotes: number
}

interface Unpacked {
  readonly saved: BackedUpBoard
  readonly access: Access
  readonly doc: Y.Doc
}

/** Null if any of it is unsound. Nothing is stored until all of it has been read. */
async function unpackBoard(entry: () => Promise<Blob>): Promise<Unpacked | null> {
  try {
    const saved = await readBoard(await entry())
    const doc = new Y.Doc()
    doc.transact(() => saved.updates.forEach((update) => Y.applyUpdate(doc, update)))
    // These throw on bytes that are no update or state vector.
    for (const update of saved.ownWork?.updates ?? []) Y.decodeUpdate(update)
    for (const stateVector of saved.ownWork?.inherited ?? []) Y.decodeStateVector(stateVector)
    return { saved, access: accessFrom(readFragment(saved.fragment)), doc }
  } catch {
    return null
  }
}

/** Returns how many blobs could not be read. */
async function restoreBelongings(
  database: BoardDatabase,
  { saved, access }: Unpacked,
  blobAt: (index: number) => Promise<Blob | undefined>,
): Promise<number> {
  if (saved.envelopes.length > 0) await loadFastSignatures()
  const envelopes = saved.envelopes.filter((envelope) => openEnvelope(access, envelope))
  if (envelopes.length > 0) await writeEnvelopes(database, access.room, envelopes)
  for (const { contents, ...version } of saved.versions) {
    if (await database.has('versions', version.id)) continue
    await writeVersion(database, { ...version, size: contents.length }, contents.slice())
  }
  let damaged = 0
  for (const [index, { hash, type }] of saved.blobs.entries()) {
    if (await database.has('blobs', hash)) continue
    const blob = await blobAt(index)
    if (blob) await writeBlob(database, hash, new Blob([blob], { type }))
    else damaged++
  }
  return damaged
}

/** Gives the stored document with the file's in it. From a file that is older than a reset it takes only own work. */
async function mergeDocument(
  store: Store,
  database: BoardDatabase,
  { rooms, fragment }: BoardRecord,
  { saved, access, doc: filed }: Unpacked,
): Promise<Y.Doc> {
  const doc = new Y.Doc()
  const log = new UpdateLog(database, doc)
  await log.load()
  const { updates = [], inherited = [] } = saved.ownWork ?? {}
  const work = { updates, inherited: inherited.length > 0 ? inherited : [Y.encodeStateVector(filed)] }
  if (rooms[0] === access.room) {
    Y.applyUpdate(doc, Y.encodeStateAsUpdate(filed))
    await log.compact()
    await writeOwnWork(database, work)
  } else {
    const heir = { access: accessFrom(readFragment(fragment)), doc, database }
    await carryOver(store, heir, { room: access.room, doc: filed, work })
  }
  return doc
}

async function restoreBoard(
  store: Store,
  unpacked: Unpacked,
  blobAt: (index: number) => Promise<Blob | undefined>,
): Promise<{ damaged: number; hasNotes: boolean }> {
  const { saved, access } = unpacked
  const { isMadeHere, isAwaited, sharedAt, binnedAt } = saved
  const known = (await findBoard(store, access.room)) ?? {
    ...newRecord(access),
    isMadeHere,
    isAwaited,
    sharedAt,
    binnedAt,
  }
  // Anyone with a view link can write such a file, and an editor's browser would sign whatever it held.
  if (!access.editor && known.role !== 'viewer') return { damaged: 0, hasNotes: true }
  return withBoardDatabase(store, known.id, async (database) => {
    const doc = await mergeDocument(store, database, known, unpacked)
    const title = new Board(doc, { measure: unmeasured, readOnly: true }).title.get()
    const record = await reviseBoard(store, known, (stored) => ({
      ...withKeys(stored, access),
      title,
      isAwaited: stored.isAwaited && isAwaited,
      changedAt: Math.max(stored.changedAt ?? 0, Math.min(saved.changedAt ?? Infinity, Date.now())),
      binnedAt: binnedAt === null ? null : stored.binnedAt,
      // A choice that was made in this browser stands.
      isStarred: stored.isStarred ?? saved.isStarred,
      folder: stored.folder ?? saved.folder,
    }))
    const damaged = await restoreBelongings(database, unpacked, blobAt)
    if (saved.view && !readView(store, record.id)) writeView(store, record.id, saved.view)
    await absorbPredecessors(store, {
      id: record.id,
      access: accessFrom(readFragment(record.fragment)),
      doc,
      database,
    })
    // They become shapes at the reveal, so they too are taken only from an editor's file.
    const notes = access.editor && saved.privateNotes
    const hasNotes = !notes || (await restoreNotes(store, record.id, doc, notes))
    // The board may hold more now, with no later time of change.
    await forgetPreviews(store, record.id)
    store.announce(record.rooms)
    return { damaged, hasNotes }
  })
}

/** Merges a backup into this browser's boards. Nothing is rolled back: neither changes nor keys. */
export async function restoreBackup(
  store: Store,
  contents: BackupContents,
  { signal, report }: Progress,
): Promise<Restoration> {
  const boards = Math.min(await readIndex(await contents.get(ENTRIES.index)?.()), contents.size)
  let [restored, damaged, withoutNotes] = [0, 0, 0]
  for (let place = 0; place < boards; place++) {
    const entry = contents.get(ENTRIES.board(place))
    const unpacked = entry && (await unpackBoard(entry))
    signal.throwIfAborted()
    if (unpacked) {
      const outcome = await restoreBoard(store, unpacked, async (index) =>
        contents
          .get(ENTRIES.blob(place, index))?.()
          .catch(() => undefined),
      )
      damaged += outcome.damaged
      if (!outcome.hasNotes) withoutNotes++
      restored++
    } else damaged++
    report((place + 1) / boards)
  }
  damaged += await restoreLibrary(store, contents)
  return { restored, damaged, withoutNotes }
}
