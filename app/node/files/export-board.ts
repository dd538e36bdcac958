import type { Board } from '../../core/board/board'
import { whenAssetsLoaded } from '../../core/board/drawing/pending-assets'
import type { Pictures } from '../../core/files/drawing'
import type { ExportLook, Format } from '../../core/files/export/request'
import { writeFile, type Written } from '../../core/files/export/write-file'
import { excerptOfBoard } from '../../core/files/export/excerpt'
import type { Job } from '../../core/files/job'
import { printers } from './printers'

/** A board, and where its pictures are. */
export interface Source {
  readonly board: Board
  readonly get: Pictures['get']
}

export async function exportBoard(
  { board, get }: Source,
  format: Format,
  look: ExportLook,
  job: Job,
): Promise<Written> {
  await whenAssetsLoaded()
  return writeFile(format, excerptOfBoard(board), look, { get, printers }, job)
}
