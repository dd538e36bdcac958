import { copiesOf } from '../../core/board/copies'
import { readDrawing } from '../../core/files/import/read-drawing'
import type { Readers } from '../../core/files/import/readers'

export const readers: Readers = {
  async drawing(file) {
    const drawing = await readDrawing(file)
    return { ...drawing, shapes: copiesOf(drawing.shapes) }
  },
  picture: async (...order) => (await import('./pictures')).readPicture(...order),
  pdf: async (...order) => (await import('./pdf-reader')).importPdf(...order),
}
