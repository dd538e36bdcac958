import { Board } from '../../core/board/board'
import { DEFAULT_LOOK } from '../../core/files/export/request'
import { UNWATCHED } from '../../core/files/job'
import { readDocument } from '../../core/storage/log/update-log'
import { readBlob } from '../../core/storage/pictures/blobs'
import { exportBoard } from '../files/export-board'
import { measureText } from '../files/measure'
import type { UnpackedBoard } from './unpacked-board'

/** The same picture that `meshboard export` gives. */
export async function drawSvg({ database }: UnpackedBoard): Promise<Blob> {
  const board = new Board(await readDocument(database), { measure: measureText, readOnly: true })
  const source = { board, get: (hash: string) => readBlob(database, hash) }
  return (await exportBoard(source, 'svg', DEFAULT_LOOK, UNWATCHED)).content
}
