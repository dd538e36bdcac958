import { pagePixels } from '../../core/files/export/gather-pictures'
import type { Printers } from '../../core/files/export/write-file'
import { FONT_SOURCES } from './font-sources'

/** The canvas and the PDF libraries are loaded only for a format or a picture that needs them. */
export const printers: Printers = {
  fonts: FONT_SOURCES,
  png: async (...order) => (await import('./pictures')).printPng(...order),
  pdf: async (...order) => (await import('./pictures')).printPdf(...order),
  page: async (joined, image, width) =>
    (await import('./pdf-reader')).drawStoredPage(joined, ...pagePixels(image, width)),
  isDark: async (picture) => (await import('./pictures')).isDark(picture),
}
