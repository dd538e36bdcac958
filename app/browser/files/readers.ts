import type { Readers } from '../../core/files/import/readers'
import { Refusal } from '../../core/files/refusal'
import { canReadPdfs } from './pdf-page'
import { readInWorker } from './read-in-worker'
import { redrawPicture } from './redraw-picture'

export const readers: Readers = {
  drawing: readInWorker,
  picture: redrawPicture,
  async pdf(file, job) {
    if (!canReadPdfs()) throw new Refusal('pdfBrowser')
    return (await import('./read-pdf')).readPdf(file, job)
  },
}
