import { heightOf, widthOf } from '../../core/board/geometry/bounds'
import { sheetOf } from '../../core/files/export/sheets'
import type { Printers } from '../../core/files/export/write-file'
import { Refusal } from '../../core/files/refusal'
import { isMostlyDark } from '../../render/picture-tones'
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
      : (await import('./write-png')).writePng(contents, look, ...rest)
  },
  pdf: printInWorker.bind(null, 'pdf'),
  async page(joined, image, width) {
    if (!canReadPdfs()) throw new Refusal('pdfBrowser')
    const shape = image.width / image.height
    const across = Math.min(width, Math.sqrt(MAX_PIXELS_ON_THREAD * shape))
    return jpegOf(await decodePage(joined, image, Math.ceil(across), Math.ceil(across / shape)))
  },
  async isDark(picture) {
    const bitmap = await createImageBitmap(picture).catch(() => null)
    const isDark = !!bitmap && isMostlyDark(bitmap)
    bitmap?.close()
    return isDark
  },
}
