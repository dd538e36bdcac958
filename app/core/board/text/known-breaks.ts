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

/** Where a piece ends. A key seldom moves that to another line, since it is at a full stop if one is near. */
function pieceEnd(paragraph: string, least: number): number {
  return least + paragraph.slice(least, least + LONG_TEXT).search(/[.。]/) + 1
}

/**
 * Breaks a paragraph of a long text a piece at a time, and keeps how each piece was broken. A key then breaks only its
 * own piece again, and those after it until the lines end as before. `settingOf` gives all that decides the breaks of
 * a piece apart from its letters.
 */
export function knownBreaks(
  paragraph: string,
  measure: MeasureText,
  settingOf: (from: number, to: number) => string,
  wrapPiece: (piece: string, at: number) => Break[],
): Break[] {
  if (measure !== measuredWith || letters > MOST_LETTERS) forgetBreaks()
  measuredWith = measure
  const all: Break[] = []
  for (let [start, size] = [0, LONG_TEXT]; ;) {
    const piece = paragraph.slice(start, pieceEnd(paragraph, start + size))
    const key = `${settingOf(start, start + piece.length)}\n${piece}`
    let breaks = known.get(key)
    if (!breaks) {
      known.set(key, (breaks = wrapPiece(piece, start)))
      letters += key.length
    }
    const isLast = start + piece.length === paragraph.length
    // The piece may end in the middle of a word, so its last two lines start the next one.
    const kept = isLast ? breaks : breaks.slice(0, -2)
    for (const [from, to, width] of kept) all.push([start + from, start + to, width])
    if (isLast) return all
    start += breaks[kept.length]?.[0] ?? 0
    if (kept.length < 2) size *= 2
  }
}
