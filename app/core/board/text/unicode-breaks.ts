import { LineBreaker } from 'linebreak'

/** Scripts that have no spaces between words. Unicode's rules leave them to a dictionary, which the platform has. */
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+/gu

const dictionary = new Intl.Segmenter('th', { granularity: 'word' })

/** Splits a paragraph after each place where Unicode's line breaking rules let a line end. */
export function unicodeWordsOf(paragraph: string): string[] {
  const ends = new Set<number>()
  const breaker = new LineBreaker(paragraph)
  for (let next = breaker.nextBreak(); next; next = breaker.nextBreak()) ends.add(next.position)
  for (const { 0: letters, index: start } of paragraph.matchAll(UNSPACED))
    for (const { index } of dictionary.segment(letters)) if (index > 0) ends.add(start + index)
  return [...ends].sort((a, b) => a - b).map((end, at, all) => paragraph.slice(all[at - 1] ?? 0, end))
}
