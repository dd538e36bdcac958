import { withNewIds } from '../../core/files/import/new-ids'
import { readDrawing } from '../../core/files/import/read-drawing'
import type { Readers } from '../../core/files/import/readers'

export const readers: Readers = {
  drawing: async (file) => withNewIds(await readDrawing(file)),
  picture: async (...order) => (await import('./pictures')).readPicture(...order),
  pdf: async (...order) => (await import('./pdf-reader')).importPdf(...order),
}
