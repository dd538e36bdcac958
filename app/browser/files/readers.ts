import type { Readers } from '../../core/files/import/readers'
import { Refusal } from '../../core/files/refusal'
import { readInWorker } from './read-in-worker'
import { redrawPicture } from './redraw-picture'

export const readers: Readers = {
  drawing: readInWorker,
  picture: redrawPicture,
  async pdf(file, job) {
    // Even pdf.js's build for older browsers needs this, which came with Safari 17.4.
    if (!('withResolvers' in Promise)) throw new Refusal('pdfBrowser')
    return (await import('./read-pdf')).readPdf(file, job)
  },
}
