import type { Shape } from '../../board/shape'
import { FONTS, type Font } from '../../board/style'

/** One file of a bundled font. */
export interface FontSubset {
  readonly font: Font
  /** The letters that it holds, as in CSS. */
  readonly unicodeRange: string
}

/** SVG and PNG take WOFF2. PDF takes WOFF, since fontkit cannot cut a subset from WOFF2. */
export type FontFormat = 'woff' | 'woff2'

export interface FontSource extends FontSubset {
  read(format: FontFormat): Promise<ArrayBuffer>
}

export interface FontContents extends FontSubset {
  readonly bytes: ArrayBuffer
}

/** Turns a CSS range, such as `U+0000-00FF,U+0131`, into a test for its letters. */
function patternOf({ unicodeRange }: FontSubset): RegExp {
  return new RegExp(`[${unicodeRange.replace(/(?:U\+)?([\dA-F]+),?/g, '\\u{$1}')}]`, 'u')
}

/** Reads the font files that some shapes' text needs. Where two have a letter the last is used, as in CSS. */
export function readFontsFor(
  shapes: readonly Shape[],
  sources: readonly FontSource[],
  format: FontFormat,
): Promise<FontContents[]> {
  const blocks = shapes.flatMap(({ label, caption }) => [label, caption]).filter((block) => block !== null)
  const needed = FONTS.flatMap((font) => {
    const lines = blocks.flatMap((block) => (block.font === font ? block.lines : []))
    const text = lines.map((line) => line.text).join('')
    return sources.filter((source) => source.font === font && patternOf(source).test(text))
  })
  return Promise.all(needed.map(async ({ read, ...subset }) => ({ ...subset, bytes: await read(format) })))
}
