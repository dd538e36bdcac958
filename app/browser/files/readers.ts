import type { Readers } from '../../core/files/import/readers'
import { readInWorker } from './read-in-worker'
import { redrawPicture } from './redraw-picture'

export const readers: Readers = {
  drawing: readInWorker,
  picture: redrawPicture,
  pdf: async (file, job) => (await import('./read-pdf')).readPdf(file, job),
}
