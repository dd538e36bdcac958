import type { ItemId, ItemRange } from '../../yjs/items'

/**
 * A letter's identity: the write that first put it in a text. It keeps that when undo or a version brings it back,
 * which is how two people who bring back one word get it once.
 */
export type Letter = ItemId

/** The identities of a text's UTF-16 units, in order. */
export type Letters = readonly ItemRange[]

/** What a person did to a text, told by its letters and so true whatever others have typed meanwhile. */
export interface Splice {
  /** The letter that the new text follows. Null is the start. */
  readonly after: Letter | null
  readonly removed: Letters
  readonly text: string
}

/** Replaces the units from one offset up to another. */
export interface Replacement {
  readonly from: number
  readonly to: number
  readonly text: string
}

export const holds = (range: ItemRange, { client, clock }: Letter): boolean =>
  range.client === client && clock >= range.clock && clock < range.clock + range.length

export function overlapOf(a: ItemRange, b: ItemRange): ItemRange | null {
  if (a.client !== b.client) return null
  const clock = Math.max(a.clock, b.clock)
  const length = Math.min(a.clock + a.length, b.clock + b.length) - clock
  return length > 0 ? { client: a.client, clock, length } : null
}

/** The parts of a range that none of the others holds. */
export function without(range: ItemRange, others: Letters): ItemRange[] {
  const gaps = others.flatMap((other) => overlapOf(range, other) ?? []).sort((a, b) => a.clock - b.clock)
  const parts: ItemRange[] = []
  let { clock } = range
  for (const gap of [...gaps, { clock: range.clock + range.length, length: 0 }]) {
    if (gap.clock > clock) parts.push({ client: range.client, clock, length: gap.clock - clock })
    clock = Math.max(clock, gap.clock + gap.length)
  }
  return parts
}

/** Joins ranges that follow on from each other, so that equal letters are equal lists. */
export function joined(letters: Letters): Letters {
  const ranges: ItemRange[] = []
  for (const { client, clock, length } of letters) {
    const last = ranges.at(-1)
    if (last?.client !== client || last.clock + last.length !== clock) ranges.push({ client, clock, length })
    else ranges[ranges.length - 1] = { client, clock: last.clock, length: last.length + length }
  }
  return ranges
}

export function sliceLetters(letters: Letters, from: number, to = Infinity): Letters {
  const ranges: ItemRange[] = []
  let offset = 0
  for (const { client, clock, length } of letters) {
    const [start, end] = [Math.max(from - offset, 0), Math.min(to - offset, length)]
    if (end > start) ranges.push({ client, clock: clock + start, length: end - start })
    offset += length
  }
  return ranges
}

/** Null at the start. */
export function letterBefore(letters: Letters, offset: number): Letter | null {
  return sliceLetters(letters, offset - 1, offset)[0] ?? null
}

export function spliceOf(letters: Letters, { from, to, text }: Replacement): Splice {
  return { after: letterBefore(letters, from), removed: sliceLetters(letters, from, to), text }
}

/** Yjs numbers tabs from 0 to this, so identities that are made up lie below 0. */
export const MAX_CLIENT = 2 ** 32

/** Identities for a text that was kept without any. Every device makes up the same. */
export function madeUpLetters(text: string): Letters {
  let hash = 0
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) >>> 0
  return text ? [{ client: -2 * MAX_CLIENT - hash, clock: 0, length: text.length }] : []
}

/** In place of a clock: whichever of a tab's letters in a text it wrote last. */
export const LATEST = -1

export function latestOf(letters: Letters, tab: number): Letter | null {
  const end = letters.reduce(
    (most, { client, clock, length }) => (client === tab ? Math.max(most, clock + length) : most),
    0,
  )
  return end > 0 ? { client: tab, clock: end - 1 } : null
}

/** What a tab's caret follows. While the tab types on, that stays the same, so peers need not be told at each key. */
export function caretAnchor(letters: Letters, offset: number, tab: number): Letter | null {
  const letter = letterBefore(letters, offset)
  const isLatest = letter?.client === tab && letter.clock === latestOf(letters, tab)?.clock
  return isLatest ? { client: tab, clock: LATEST } : letter
}
