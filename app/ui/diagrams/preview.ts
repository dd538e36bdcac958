import * as Y from 'yjs'
import { readers } from '../../browser/files/readers'
import { blobHashOf } from '../../core/access/blob-hash'
import { Board } from '../../core/board/board'
import { whenAssetsLoaded } from '../../core/board/drawing/pending-assets'
import { heightOf, widthOf } from '../../core/board/geometry/bounds'
import type { Theme } from '../../core/board/palette'
import type { Pictures } from '../../core/files/drawing'
import { sheetOf } from '../../core/files/export/sheets'
import { importFile } from '../../core/files/import/importing'
import type { Job } from '../../core/files/job'
import { previewOf } from '../files/exporting'
import type { FilePorts } from '../files/ports'

const PREVIEW_PIXELS = 1400

/** A picture of what a file would add, made on a board of its own. */
export async function previewOfFile(
  { editor }: FilePorts,
  file: File,
  theme: Theme,
  job: Job,
): Promise<Blob> {
  const board = new Board(new Y.Doc(), { measure: editor.board.measure })
  const kept = new Map<string, Blob>()
  const pictures: Pictures = {
    get: async (hash) => kept.get(hash),
    async put(picture) {
      const hash = blobHashOf(new Uint8Array(await picture.arrayBuffer()))
      kept.set(hash, picture)
      return hash
    },
  }
  await importFile(file, { board, put: pictures.put, readers }, job)
  await whenAssetsLoaded()
  const excerpt = { title: '', shapes: [...board.all()] }
  const { bounds } = sheetOf(excerpt)
  const scale = Math.min(2, PREVIEW_PIXELS / Math.max(widthOf(bounds), heightOf(bounds)))
  return previewOf({ pictures }, excerpt, { scale, transparent: false, theme }, job)
}
