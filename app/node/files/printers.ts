import { pagePixels } from '../../core/files/export/gather-pictures'
import type { Printers } from '../../core/files/export/write-file'
import { FONT_SOURCES } from './font-sources'

/** The canvas and the libraries for PDF and zip files are loaded only for a format or a picture that needs them. */
export const printers: Printers = {
  fonts: FONT_SOURCES,
  png: async (...order) => (await import('./pictures')).printPng(...order),
  pdf: async (...order) => (await import('./pictures')).printPdf(...order),
  meshboard: async (...order) => (await import('../../core/files/meshboard')).writeMeshboard(...order),
  page: async (joined, image, width) =>
    (await import('./pdf-reader')).drawStoredPage(joined, ...pagePixels(image, width)),
  isDark: async (picture) => (await import('./pictures')).isDark(picture),
}
