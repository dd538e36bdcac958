import { boundsOfPoints, cornersOf, heightOf, type Bounds } from '../../core/board/geometry/bounds'
import { toLocal } from '../../core/board/placement'
import type { TextLine } from '../../core/board/text/lines'
import type { FieldLayout } from './field-layout'

/** Lines that follow each other, by their indexes. `to` is past the last. */
export type LineRange = readonly [from: number, to: number]

/** Ranges start and end at multiples of this many lines, so that a pan seldom changes them. */
const STEP = 8
/** A text with no more lines than this is near as a whole. */
const SHORT = 64

export const topOf = ({ baseline, ascent }: TextLine): number => baseline - ascent

/**
 * The lines that the editor has to set exactly: those in view, and those within a page of either end of the
 * selection, where a key can take the caret. The ranges are in order, and do not touch.
 */
export function nearLines({ shape, block }: FieldLayout, view: Bounds, ends: readonly number[]): LineRange[] {
  const { lines } = block
  if (lines.length <= SHORT) return [[0, lines.length]]
  const seen = boundsOfPoints(cornersOf(view).map((corner) => toLocal(shape, corner)))
  const indexAt = (y: number): number => lines.findLastIndex((line) => topOf(line) <= y)
  const between = (top: number, bottom: number): LineRange => [
    Math.max(0, Math.floor((indexAt(top) - 1) / STEP) * STEP),
    Math.min(lines.length, Math.ceil((indexAt(bottom) + 2) / STEP) * STEP),
  ]
  const pages = ends.map((offset) => {
    const y = lines.findLast(({ from }) => from <= offset)?.baseline ?? 0
    return between(y - heightOf(seen), y + heightOf(seen))
  })
  const ranges: [number, number][] = []
  for (const [from, to] of [between(seen.minY, seen.maxY), ...pages].sort(([a], [b]) => a - b)) {
    const last = ranges.at(-1)
    if (last && from <= last[1]) last[1] = Math.max(last[1], to)
    else ranges.push([from, to])
  }
  return ranges
}

/** About how many letters a box of far lines has. */
const BOX = 4000

/**
 * Where the boxes start that hold the far letters of a paragraph between two offsets. Those after the caret are
 * counted from the paragraph's end, so that neither a key nor a pan changes more than the nearest.
 */
export function cutsBetween(paragraph: string, from: number, to: number): number[] {
  const cuts = [from]
  const phase = to === paragraph.length ? to % BOX : 0
  for (let at = phase; at < to; at += BOX) {
    // A cut between words if there are any, and never inside a pair of surrogates.
    const after = paragraph.slice(at, Math.min(at + 40, to))
    const cut = at + (after.indexOf(' ') + 1 || Number(/^[\udc00-\udfff]/.test(after)))
    if (cut > from && cut < to) cuts.push(cut)
  }
  return cuts
}
