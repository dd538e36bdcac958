import { readFileSync } from 'node:fs'
import ranges from '@fontsource/inter/unicode.json' with { type: 'json' }
import { FONTS } from '../../core/board/style'
import { descriptorsOf, FONT_FACES, type Face } from '../../core/board/text/fonts'
import type { FontFormat, FontSource } from '../../core/files/export/fonts'
import { bundledFile } from './bundled-file'

export interface FontOnDisk extends FontSource {
  /** Measuring cannot wait. */
  readNow(format: FontFormat): ArrayBuffer
}

function filesOf(face: Face): FontOnDisk[] {
  const name = FONT_FACES[face.font].family.toLowerCase().replaceAll(' ', '-')
  const { weight, style } = descriptorsOf(face)
  return Object.entries(ranges).flatMap(([subset, unicodeRange]) => {
    const find = (format: FontFormat): URL | undefined =>
      bundledFile(`@fontsource/${name}/files/${name}-${subset}-${weight}-${style}.${format}`)
    function readNow(format: FontFormat): ArrayBuffer {
      const file = find(format)
      if (!file) throw new Error(`The font ${name} is missing. Install Meshboard again.`)
      return new Uint8Array(readFileSync(file)).buffer
    }
    return find('woff2') ? { ...face, unicodeRange, readNow, read: async (format) => readNow(format) } : []
  })
}

/** The bundled fonts, in the order that a browser has them. */
export const FONT_SOURCES: readonly FontOnDisk[] = (
  [undefined, 'bold', 'italic', 'italic bold'] as const
).flatMap((emphasis) => FONTS.flatMap((font) => filesOf({ font, emphasis })))
