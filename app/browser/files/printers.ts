import { heightOf, widthOf } from '../../core/board/geometry/bounds'
import { pagePixels } from '../../core/files/export/gather-pictures'
import { sheetOf } from '../../core/files/export/sheets'
import type { Printers } from '../../core/files/export/write-file'
import { writeMeshboard } from '../../core/files/meshboard'
import { Refusal } from '../../core/files/refusal'
import { isDark } from '../../raster/pixels'
import { canReadPdfs, decodePage } from './pdf-page'
import { FONT_SOURCES } from './font-sources'
import { jpegOf } from './jpeg'
import { printInWorker } from './print-in-worker'

/** A smaller picture, such as a preview, is done before a worker would have started. */
const MAX_PIXELS_ON_THREAD = 16_000_000

export const printers: Printers = {
  fonts: FONT_SOURCES,
  async png(contents, look, ...rest) {
    const { bounds } = sheetOf(contents)
    return widthOf(bounds) * heightOf(bounds) * look.scale ** 2 > MAX_PIXELS_ON_THREAD
      ? printInWorker('png', contents, look, ...rest)
      : (await import('../../raster/write-png')).writePng(contents, look, ...rest)
  },
  pdf: printInWorker.bind(null, 'pdf'),
  // Not on demand: a board must be saved as a file even when the server is gone.
  meshboard: writeMeshboard,
  async page(joined, image, width) {
    if (!canReadPdfs()) throw new Refusal('pdfBrowser')
    return jpegOf(await decodePage(joined, image, ...pagePixels(image, width)))
  },
  isDark,
}
