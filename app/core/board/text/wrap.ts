export interface WrappedLine {
  readonly text: string
  readonly width: number
}

const IDEOGRAPH = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}、。，！？：；）」』】》ー]`
const NEVER_FIRST = String.raw`[ \p{Pe}\p{Pf}\p{M}\p{Emoji_Modifier}\u200d.,!?:;、。，！？：；ー…]`
const NEVER_LAST = String.raw`[\p{Ps}\p{Pi}\u200d\p{Regional_Indicator}]`

/** The places where browsers break a line, so that the text editor wraps as the canvas does. */
const BREAK = new RegExp(
  [
    String.raw`(?<=[ \u200b\u3000])(?![ \u3000])`,
    String.raw`(?<=[^ ][-?–—])(?=[\p{L}\p{N}(])`,
    `(?<!${NEVER_LAST})(?:(?<=${IDEOGRAPH})|(?=${IDEOGRAPH}))(?!${NEVER_FIRST})`,
  ].join('|'),
  'u',
)

/** Most text needs none of that, which is slow to try at every letter. */
const BREAKS_ONLY_AT_SPACES = /^[^-?\u2000-\uffff\u1100-\u11ff]*$/
const AFTER_SPACES = /(?<= )(?! )/

const graphemes = new Intl.Segmenter(undefined, { granularity: 'grapheme' })

/** Splits text where a cut leaves every accent and emoji whole. */
const lettersOf = (text: string): string[] => Array.from(graphemes.segment(text), ({ segment }) => segment)

/** Splits a paragraph after each place where a line may end. */
export const wordsOf = (paragraph: string): string[] =>
  paragraph.split(BREAKS_ONLY_AT_SPACES.test(paragraph) ? AFTER_SPACES : BREAK)

/** Breaks a paragraph into lines no wider than `limit`. A word that is too long is cut between letters. */
export function wrap(paragraph: string, limit: number, measure: (text: string) => number): WrappedLine[] {
  // Words repeat where lines do not, so their widths are mostly known already.
  if (limit === Infinity)
    return [{ text: paragraph, width: wordsOf(paragraph).reduce((sum, word) => sum + measure(word), 0) }]
  const lines: WrappedLine[] = []
  let [text, width, inkedWidth] = ['', 0, 0]
  const endLine = (): void => {
    lines.push({ text: text.trimEnd(), width: inkedWidth })
    ;[text, width, inkedWidth] = ['', 0, 0]
  }
  const append = (piece: string): void => {
    // Spaces at the end of a line hang over its edge.
    const inked = measure(piece.trimEnd())
    if (text && inked > 0 && width + inked > limit) endLine()
    if (inked > 0) inkedWidth = width + inked
    width += measure(piece)
    text += piece
  }
  for (const word of wordsOf(paragraph)) {
    if (measure(word.trimEnd()) <= limit) append(word)
    else {
      if (text) endLine()
      lettersOf(word).forEach(append)
    }
  }
  endLine()
  return lines
}
