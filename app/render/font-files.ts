import ranges from '@fontsource/inter/unicode.json'
import { FONTS } from '../core/board/style'
import { FONT_FACES, type Emphasis, type Face } from '../core/board/text/fonts'

export interface FontFile extends Face {
  /** Of a WOFF2 file. */
  readonly url: string
  readonly unicodeRange: string
}

const URLS = import.meta.glob<string>(
  '../../node_modules/@fontsource/{inter,playpen-sans,source-serif-4,jetbrains-mono}/files/*-{latin,greek,cyrillic,vietnamese}{,-ext}-400-normal.woff2',
  { eager: true, exhaustive: true, import: 'default', query: '?url&no-inline' },
)

/** Every Fontsource family is cut into the same subsets, so one table of ranges serves them all. */
export function fontFilesIn(urls: Record<string, string>, cut: string, emphasis?: Emphasis): FontFile[] {
  return FONTS.flatMap((font) => {
    const name = FONT_FACES[font].family.toLowerCase().replaceAll(' ', '-')
    return Object.entries(ranges).flatMap(([subset, unicodeRange]) => {
      const url = urls[`../../node_modules/@fontsource/${name}/files/${name}-${subset}-${cut}.woff2`]
      return url ? { font, emphasis, url, unicodeRange } : []
    })
  })
}

export const FONT_FILES: readonly FontFile[] = fontFilesIn(URLS, '400-normal')
