import { decode, encode } from '@msgpack/msgpack'
import * as v from 'valibot'
import { bytes, count } from '../../../../signaling/protocol/wire'
import { LIMITS } from '../../board/shape'
import { t } from '../../language/translate'
import { VERSION_REASONS } from '../board-database'
import { RememberedView } from '../library/remembered-view'
import { BackedUpNotes } from './private-notes'

const FORMAT = 1
const MAX_INDEX_BYTES = 1024
const MAX_ITEMS = 1_000_000

/** A backup is a zip of these entries. */
export const ENTRIES = {
  index: 'backup.json',
  libraryItem: (place: number) => `library/${place}.msgpack`,
  board: (place: number) => `boards/${place}/board.msgpack`,
  blob: (place: number, blobPlace: number) => `boards/${place}/blobs/${blobPlace}`,
}

const Index = v.object({ format: v.literal('meshboard-backup'), version: count, boards: count })
const time = v.nullable(count)
const hash = v.pipe(v.string(), v.maxLength(128))
const title = v.pipe(v.string(), v.maxLength(LIMITS.titleLength))

const BackedUpBoard = v.object({
  fragment: v.string(),
  isMadeHere: v.boolean(),
  isAwaited: v.optional(v.boolean()),
  changedAt: time,
  sharedAt: time,
  binnedAt: time,
  isStarred: v.optional(v.boolean()),
  folder: v.optional(title),
  view: v.nullable(RememberedView),
  privateNotes: v.optional(BackedUpNotes),
  updates: v.array(bytes()),
  /** The first release kept no such record. */
  ownWork: v.optional(v.object({ updates: v.array(bytes()), inherited: v.array(bytes()) })),
  envelopes: v.array(bytes()),
  blobs: v.array(v.object({ hash, type: v.string() })),
  versions: v.array(
    v.object({
      id: hash,
      reason: v.picklist(VERSION_REASONS),
      name: title,
      takenAt: count,
      shapeCount: count,
      blobs: v.array(hash),
      digest: hash,
      contents: bytes(),
    }),
  ),
})
export type BackedUpBoard = v.InferOutput<typeof BackedUpBoard>

export function writeIndex(boards: number): Blob {
  return new Blob([JSON.stringify({ format: 'meshboard-backup', version: FORMAT, boards })])
}

export const notABackup = (): Error =>
  new Error(t('This file is not a Meshboard backup. To open a single board, drop its file on the canvas.'))

/** The number of boards in a backup. */
export async function readIndex(entry: Blob | undefined): Promise<number> {
  const index = await new Response(entry?.slice(0, MAX_INDEX_BYTES)).json().catch(() => null)
  if (!v.is(Index, index)) throw notABackup()
  if (index.version > FORMAT)
    throw new Error(t('A newer Meshboard wrote this backup. Update the server to restore it.'))
  return index.boards
}

export const writeBoard = (board: BackedUpBoard): Blob => new Blob([encode(board, { ignoreUndefined: true })])

export async function readBoard(entry: Blob): Promise<BackedUpBoard> {
  const value = decode(await entry.arrayBuffer(), {
    maxArrayLength: MAX_ITEMS,
    maxMapLength: 100,
    maxExtLength: 0,
  })
  return v.parse(BackedUpBoard, value, { abortEarly: true })
}
