/** A stretch of a text that is `@` and someone's name. */
export interface Mentioned {
  readonly from: number
  readonly to: number
  readonly name: string
}

/** These scripts put no space around a name, so any letter of theirs may stand beside one. */
const SPACED_LETTER = /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}])[\p{L}\p{N}]/u

/** A mention is plain text, so it reads well in every export. The longest name wins: "@Ana Lopez" does not call Ana. */
export function mentionsIn(text: string, names: Iterable<string>): Mentioned[] {
  if (!text.includes('@')) return []
  const longestFirst = [...names].filter(Boolean).sort((a, b) => b.length - a.length)
  const found: Mentioned[] = []
  for (const { index: from } of text.matchAll(/@/g)) {
    if (from < (found.at(-1)?.to ?? 0) || SPACED_LETTER.test(text.charAt(from - 1))) continue
    const name = longestFirst.find((one) => {
      const to = from + 1 + one.length
      return (
        text.slice(from + 1, to).toLowerCase() === one.toLowerCase() && !SPACED_LETTER.test(text.charAt(to))
      )
    })
    if (name) found.push({ from, to: from + 1 + name.length, name })
  }
  return found
}

/** The start of a name that is being typed just before the caret, and where its `@` is. */
export function mentionBefore(text: string, caret: number): { from: number; typed: string } | null {
  const from = text.slice(0, caret).lastIndexOf('@')
  const typed = text.slice(from + 1, caret)
  return from < 0 || SPACED_LETTER.test(text.charAt(from - 1)) || /^\s|\n/.test(typed)
    ? null
    : { from, typed }
}
