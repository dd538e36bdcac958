import type { MeasureText } from './fonts'

/** A line's start and end in its paragraph, and its width. It holds no string, which would keep a whole text alive. */
export type Break = readonly [from: number, to: number, width: number]

/** A shorter text is broken afresh in no time. */
export const LONG_TEXT = 1000
/** Enough for the longest text at every size that a note tries. */
const MOST_LETTERS = 1_500_000

const known = new Map<string, readonly Break[]>()
let letters = 0
let measuredWith: MeasureText | undefined

/** For when widths or the rules for breaking have changed. */
export function forgetBreaks(): void {
  known.clear()
  letters = 0
}

/** Keeps how the paragraphs of long texts were broken, so that a key breaks only its own paragraph again. */
export function knownBreaks(key: string, measure: MeasureText, work: () => Break[]): readonly Break[] {
  if (measure !== measuredWith || letters > MOST_LETTERS) forgetBreaks()
  measuredWith = measure
  let breaks = known.get(key)
  if (!breaks) {
    known.set(key, (breaks = work()))
    letters += key.length
  }
  return breaks
}
