import type { Alignment, Font, Head } from '../../board/style'
import { startsRightToLeft } from '../../board/text/wrap'

export interface FontMatch {
  readonly font: Font
  /** At this share of the size, a line is as long as it was. */
  readonly scale: number
}

export const HAND_FONT: FontMatch = { font: 'hand', scale: 1 }

/** By Excalidraw's `fontFamily`. */
export const FONT_MATCHES: ReadonlyMap<number, FontMatch> = new Map([
  [1, HAND_FONT],
  [2, { font: 'sans', scale: 0.94 }],
  [3, { font: 'mono', scale: 0.975 }],
  [5, HAND_FONT],
  [6, { font: 'sans', scale: 0.92 }],
  [7, { font: 'sans', scale: 0.9 }],
  [8, { font: 'mono', scale: 0.915 }],
  [9, { font: 'sans', scale: 0.94 }],
  [10, { font: 'sans', scale: 0.85 }],
])

/** The family that each of ours is written as. Excalidraw has no serif. */
export const FAMILY_NUMBERS: Readonly<Record<Font, number>> = { hand: 5, sans: 6, serif: 6, mono: 3 }

/** The oldest files name their font. */
export const FAMILIES_BY_NAME: ReadonlyMap<string, number> = new Map([
  ['Helvetica', 2],
  ['Cascadia', 3],
])

/** Ours, then Excalidraw's names for it. The first of those is written. */
export const ARROWHEADS: readonly (readonly [Head, ...string[]])[] = [
  ['arrow', 'arrow'],
  ['bar', 'bar'],
  ['circle', 'circle', 'dot'],
  ['circle-outline', 'circle_outline'],
  ['triangle', 'triangle'],
  ['triangle-outline', 'triangle_outline'],
  ['diamond', 'diamond'],
  ['diamond-outline', 'diamond_outline'],
  ['one', 'crowfoot_one', 'cardinality_one'],
  ['many', 'crowfoot_many', 'cardinality_many'],
  ['one-or-many', 'crowfoot_one_or_many', 'cardinality_one_or_many'],
  ['exactly-one', 'cardinality_exactly_one'],
  ['zero-or-one', 'cardinality_zero_or_one'],
  ['zero-or-many', 'cardinality_zero_or_many'],
]

const ACROSS: Readonly<Record<Alignment, string>> = { start: 'left', center: 'center', end: 'right' }
const MIRRORED: Readonly<Record<Alignment, string>> = { start: 'right', center: 'center', end: 'left' }

/** Excalidraw names a side, and we name the start or end of a line. In mixed text, most lines decide. */
export function sidesFor(text: string): Readonly<Record<Alignment, string>> {
  const lines = text.split('\n').filter((line) => line.trim())
  return lines.filter(startsRightToLeft).length > lines.length / 2 ? MIRRORED : ACROSS
}

export const DOWN: Readonly<Record<Alignment, string>> = { start: 'top', center: 'middle', end: 'bottom' }

/** The kind of `roundness` whose radius stops at its `value`. The others take a quarter of the short side. */
export const CAPPED_RADIUS = 3
