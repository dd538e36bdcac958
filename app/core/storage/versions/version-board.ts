import { decodeMultiStream } from '@msgpack/msgpack'
import * as Y from 'yjs'
import { Board } from '../../board/board'
import { readRecord } from '../../board/document/record'
import { nextTask } from '../../board/next-task'
import type { Shape } from '../../board/shape'
import type { MeasureText } from '../../board/text/fonts'
import { t } from '../../language/translate'
import type { BoardDatabase } from '../board-database'
import { SHAPES_PER_SLICE } from './version-contents'

/** A version as a board of its own, to look at or to restore from. */
export async function openVersion(database: BoardDatabase, id: string, measure: MeasureText): Promise<Board> {
  const board = new Board(new Y.Doc(), { measure })
  let slice: Shape[] = []
  const storeSlice = (): void => board.edit((edit) => edit.bringBack(slice), { isUndoable: false })
  try {
    const contents = (await database.get('versionContents', id)) ?? new Uint8Array()
    const plain = new Blob([contents]).stream().pipeThrough(new DecompressionStream('gzip'))
    for await (const pair of decodeMultiStream(plain)) {
      const shape = readRecord(...(pair as [string, unknown]))
      if (!shape || slice.push(shape) < SHAPES_PER_SLICE) continue
      storeSlice()
      slice = []
      await nextTask()
    }
  } catch (cause) {
    throw new Error(t('This version is damaged, so it cannot be shown. The board itself is unharmed.'), {
      cause,
    })
  }
  storeSlice()
  return board
}

/** Keeps from a reader of a version what the board keeps from them now, though it was not covered then. */
export function coverLike(board: Board, past: Board): void {
  if (!board.hidesCovered) return
  const frames = board.frames().filter(({ covered }) => covered)
  past.edit((edit) => frames.forEach(({ id }) => edit.update(id, { covered: true })), { isUndoable: false })
  past.hideCovered(true)
}
