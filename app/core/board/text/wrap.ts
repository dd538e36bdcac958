import type { Break } from './known-breaks'
import { lazyPart } from './lazy-part'

/** Most text breaks only after its spaces, and does without Unicode's tables. */
const NEEDS_RULES = /[^\t -\u052f\u1e00-\u1eff‘’“”]|[-/?|]\S| [!?:;»]/
const AFTER_SPACES = /(?<= )(?! )/
const STARTS_RIGHT_TO_LEFT = /^\P{L}*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/u

export const unicodeBreaks = lazyPart(() => import('./unicode-breaks'))

let segmenter: Intl.Segmenter | undefined
/** Making the segmenter loads Unicode's data, which takes about 10 ms. Most texts never need it. */
export const graphemesOf = (text: string): Intl.Segments =>
  (segmenter ??= new Intl.Segmenter(undefined, { granularity: 'grapheme' })).segment(text)

export const startsRightToLeft = (paragraph: string): boolean => STARTS_RIGHT_TO_LEFT.test(paragraph)

/** Splits text where a cut leaves every accent and emoji whole. */
export const lettersOf = (text: string): string[] => Array.from(graphemesOf(text), ({ segment }) => segment)

/** Splits a paragraph after each place where a line may end. */
export const wordsOf = (paragraph: string): string[] =>
  (NEEDS_RULES.test(paragraph) && unicodeBreaks()?.unicodeWordsOf(paragraph)) || paragraph.split(AFTER_SPACES)

/** The width of some letters, which are at this offset in their paragraph. */
export type MeasurePiece = (text: string, at: number) => number

/** The width of a paragraph's widest word. */
export function widestIn(paragraph: string, measure: MeasurePiece): number {
  let [widest, at] = [0, 0]
  for (const word of wordsOf(paragraph)) {
    widest = Math.max(widest, measure(word.trimEnd(), at))
    at += word.length
  }
  return widest
}

/** Sums of the same widths differ this much by the order in which they are added. */
const ROUNDING = 1 + 1e-9

/** Breaks a paragraph into lines no wider than `limit`. A word that is too long is cut between letters. */
export function wrap(paragraph: string, limit: number, measure: MeasurePiece): Break[] {
  const lines: Break[] = []
  let [from, at, width, inkedWidth] = [0, 0, 0, 0]
  const endLine = (): void => {
    lines.push([from, from + paragraph.slice(from, at).trimEnd().length, inkedWidth])
    ;[from, width, inkedWidth] = [at, 0, 0]
  }
  // Spaces at the end of a line hang over its edge.
  const append = (piece: string, inked = measure(piece.trimEnd(), at)): void => {
    if (at > from && inked > 0 && width + inked > limit * ROUNDING) endLine()
    if (inked > 0) inkedWidth = width + inked
    width += piece === piece.trimEnd() ? inked : measure(piece, at)
    at += piece.length
  }
  // Words repeat where lines do not, so their widths are mostly known already.
  if (limit === Infinity) {
    for (const word of paragraph.split(AFTER_SPACES)) append(word)
    return [[0, at, width]]
  }
  for (const word of wordsOf(paragraph)) {
    const inked = measure(word.trimEnd(), at)
    if (inked <= limit * ROUNDING) append(word, inked)
    else {
      if (at > from) endLine()
      for (const letter of lettersOf(word)) append(letter)
    }
  }
  endLine()
  return lines
}
