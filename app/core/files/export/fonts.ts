import type { Shape } from '../../board/shape'
import { emphasisOf, type Face } from '../../board/text/fonts'
import type { TextInk } from '../../board/text/lines'
import { drawingOf } from '../../board/text/text-block'

/** One file of a bundled font. */
export interface FontSubset extends Face {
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
export function patternOf({ unicodeRange }: FontSubset): RegExp {
  return new RegExp(`[${unicodeRange.replace(/(?:U\+)?([\dA-F]+),?/g, '\\u{$1}')}]`, 'u')
}

const ANY_INK: TextInk = { paint: '#000000', theme: 'light' }

export const nameOf = ({ font, emphasis }: Face): string => `${font} ${emphasis ?? ''}`

/** The face itself, or the upright one of a font that has no italic. */
export function bundledFace(face: Face, files: readonly Face[]): Face {
  const { font, emphasis } = face
  if (!emphasis || files.some((file) => file.font === font && file.emphasis === emphasis)) return face
  return { font, emphasis: emphasisOf(emphasis.includes('bold')) }
}

/** Reads the font files that some shapes' text needs. Where two have a letter the last is used, as in CSS. */
export function readFontsFor(
  shapes: readonly Shape[],
  sources: readonly FontSource[],
  format: FontFormat,
): Promise<FontContents[]> {
  const letters = new Map<string, string>()
  for (const block of shapes.flatMap(({ label, caption }) => [label, caption])) {
    for (const words of block ? drawingOf(block, ANY_INK).words : []) {
      const name = nameOf(bundledFace(words, sources))
      letters.set(name, (letters.get(name) ?? '') + words.text)
    }
  }
  const needed = sources.filter((source) => patternOf(source).test(letters.get(nameOf(source)) ?? ''))
  return Promise.all(needed.map(async ({ read, ...subset }) => ({ ...subset, bytes: await read(format) })))
}
