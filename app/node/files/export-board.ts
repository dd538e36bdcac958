import type { Board } from '../../core/board/board'
import { whenAssetsLoaded } from '../../core/board/drawing/pending-assets'
import type { Pictures } from '../../core/files/drawing'
import type { ExportLook, Format } from '../../core/files/export/request'
import { writeFile, type Printers, type Written } from '../../core/files/export/write-file'
import type { Job } from '../../core/files/job'

/** A board, and where its pictures are. */
export interface Source {
  readonly board: Board
  readonly get: Pictures['get']
}

const needsCanvas = (): Promise<never> => Promise.reject(new Error('Only a browser can write this format.'))
const printers: Printers = { fonts: [], png: needsCanvas, pdf: needsCanvas }

export async function exportBoard(
  { board, get }: Source,
  format: Format,
  look: ExportLook,
  job: Job,
): Promise<Written> {
  await whenAssetsLoaded()
  return writeFile(
    format,
    { title: board.title.get(), shapes: [...board.all()] },
    look,
    { get, printers },
    job,
  )
}
