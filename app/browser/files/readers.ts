import type { Readers } from '../../core/files/import/readers'
import { Refusal } from '../../core/files/refusal'
import { redrawPicture } from '../../raster/redraw-picture'
import { loadImage } from './load-image'
import { canReadPdfs } from './pdf-page'
import { readInWorker } from './read-in-worker'

export const readers: Readers = {
  drawing: readInWorker,
  picture: (file, wasOnABoard) => redrawPicture(file, wasOnABoard, loadImage),
  async pdf(file, job) {
    if (!canReadPdfs()) throw new Refusal('pdfBrowser')
    return (await import('./import-pdf')).importPdf(file, job)
  },
}
