import ranges from '@fontsource/inter/unicode.json'
import { FONTS, type Font } from '../core/board/style'
import { FONT_FACES } from '../core/board/text/fonts'

export interface FontFile {
  readonly font: Font
  /** Of a WOFF2 file. */
  readonly url: string
  readonly unicodeRange: string
}

const URLS = import.meta.glob<string>(
  '../../node_modules/@fontsource/{inter,playpen-sans,source-serif-4,jetbrains-mono}/files/*-{latin,greek,cyrillic,vietnamese}{,-ext}-400-normal.woff2',
  { eager: true, exhaustive: true, import: 'default', query: '?url&no-inline' },
)

/** Every Fontsource family is cut into the same subsets, so one table of ranges serves them all. */
export const FONT_FILES: readonly FontFile[] = FONTS.flatMap((font) => {
  const name = FONT_FACES[font].family.toLowerCase().replaceAll(' ', '-')
  return Object.entries(ranges).flatMap(([subset, unicodeRange]) => {
    const url = URLS[`../../node_modules/@fontsource/${name}/files/${name}-${subset}-400-normal.woff2`]
    return url ? { font, url, unicodeRange } : []
  })
})
