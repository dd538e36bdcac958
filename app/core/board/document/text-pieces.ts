import type * as Y from 'yjs'
import { forEachRun, type ItemId, type ItemRange } from '../../yjs/items'
import { holds, overlapOf, without, type Letter } from '../text/letters'

/** One of the Y.Texts that make up a shape's text. */
export interface TextPart {
  readonly text: Y.Text
  /** The identity of the line break that sets it apart from the part before. Null if someone has deleted that. */
  readonly lineBreak: Letter | null
}

/** Letters that follow each other in one part. Its range is their identities. */
export interface Piece extends ItemRange {
  readonly part: Y.Text
  /** Where the first of them is stored. Null for the line break before a part, which is not. */
  readonly item: ItemId | null
  /** The item that holds their place in the part. For a copy that is its original, and otherwise `item`. */
  readonly place: ItemId | null
  /** Null once they are deleted. */
  readonly text: string | null
  /** False for deleted letters, and for a second copy. */
  isShown: boolean
}

/** Letters that were brought back: where they are stored, and whose identity the first one has. */
export interface Copy extends ItemRange {
  readonly original: Letter
}

/** The part of a piece that has some of its identities. */
export function cut(piece: Piece, { clock, length }: ItemRange): Piece {
  const skipped = clock - piece.clock
  const skip = (id: ItemId | null): ItemId | null => id && { client: id.client, clock: id.clock + skipped }
  return {
    ...piece,
    clock,
    length,
    item: skip(piece.item),
    place: skip(piece.place),
    text: piece.text?.slice(skipped, skipped + length) ?? null,
  }
}

/** Shows each letter once. The longest copy wins, so that a sentence is not put together from two. */
function hideRepeats(pieces: readonly Piece[], copies: ReadonlyMap<Piece, Copy>): Piece[] {
  const taken = pieces.filter((piece) => piece.isShown && !copies.has(piece))
  const parts = new Map<Piece, Piece[]>()
  for (const [piece] of [...copies].sort(
    ([, a], [, b]) => b.length - a.length || a.client - b.client || a.clock - b.clock,
  )) {
    const shown = without(piece, taken).map((range) => cut(piece, range))
    const hidden = without(piece, shown).map((range) => ({ ...cut(piece, range), isShown: false }))
    parts.set(
      piece,
      [...shown, ...hidden].sort((a, b) => a.clock - b.clock),
    )
    taken.push(...shown)
  }
  return pieces.flatMap((piece) => parts.get(piece) ?? piece)
}

/**
 * Moves copies to where their originals are, if the text has those. So letters keep their order for ever, whoever
 * brings them back, and what someone typed beside the originals meanwhile cannot land inside a word.
 */
function atTheirOriginals(pieces: readonly Piece[]): Piece[] {
  const isCopy = ({ item, client, clock }: Piece): boolean => item?.client !== client || item.clock !== clock
  const [copies, originals] = [pieces.filter(isCopy), pieces.filter((piece) => !isCopy(piece))]
  return pieces.flatMap((piece) => {
    if (isCopy(piece)) return without(piece, originals).map((range) => cut(piece, range))
    const own = copies.filter((copy) => overlapOf(copy, piece))
    if (own.length === 0) return piece
    const edges = [piece, ...own].flatMap(({ clock, length }) => [clock, clock + length])
    const cuts = [...new Set(edges)].sort((a, b) => a - b)
    return cuts.flatMap((clock, index) => {
      const range = { client: piece.client, clock, length: (cuts[index + 1] ?? clock) - clock }
      if (!holds(piece, range)) return []
      const original = cut(piece, range)
      const { part, place } = original
      const moved = own
        .filter((copy) => holds(copy, range))
        .map((copy) => ({ ...cut(copy, range), part, place }))
      return [original, ...moved]
    })
  })
}

/** Puts each part on lines of its own, so that what two people wrote in one place at once stays apart. */
function withLineBreaks(pieces: readonly Piece[], parts: readonly TextPart[]): Piece[] {
  let hasText = false
  return parts.flatMap(({ text, lineBreak }) => {
    const own = pieces.filter(({ part }) => part === text)
    const isShown = hasText && own.some((piece) => piece.isShown)
    hasText ||= own.some((piece) => piece.isShown)
    if (!lineBreak) return own
    return [
      { ...lineBreak, length: 1, part: text, item: null, place: null, text: isShown ? '\n' : null, isShown },
      ...own,
    ]
  })
}

/** All that was ever written in a shape's text, in order. */
export function readPieces(parts: readonly TextPart[], copyAt: (item: ItemId) => Copy | undefined): Piece[] {
  let pieces: Piece[] = []
  let copies: Map<Piece, Copy> | undefined
  for (const { text: part } of parts) {
    forEachRun(part, (item, text) => {
      const { client, clock, length } = item
      const run: Piece = { client, clock, length, part, item, place: item, text, isShown: text !== null }
      const copy = copyAt(item)
      if (!copy) return void pieces.push(run)
      // Yjs joins what was typed straight after a copy to it.
      const copied = Math.min(length, copy.clock + copy.length - clock)
      const { original } = copy
      const piece = {
        ...cut(run, { client, clock, length: copied }),
        client: original.client,
        clock: original.clock + clock - copy.clock,
      }
      copies ??= new Map()
      if (piece.isShown) copies.set(piece, copy)
      pieces.push(piece)
      if (copied < length) pieces.push(cut(run, { client, clock: clock + copied, length: length - copied }))
    })
  }
  if (copies) pieces = atTheirOriginals(hideRepeats(pieces, copies))
  return parts.length > 1 ? withLineBreaks(pieces, parts) : pieces
}

/** Where a letter shows, or else where it was. */
export function pieceWith(pieces: readonly Piece[], letter: Letter): Piece | undefined {
  return (
    pieces.find((piece) => piece.isShown && holds(piece, letter)) ??
    pieces.find((piece) => holds(piece, letter))
  )
}

/** The offsets in the text at which a letter starts and ends. They are equal for one that was deleted. */
export function offsetsOf(pieces: readonly Piece[], letter: Letter): readonly [number, number] | undefined {
  const found = pieceWith(pieces, letter)
  let offset = 0
  for (const piece of pieces) {
    if (piece === found) {
      const start = offset + letter.clock - piece.clock
      return piece.isShown ? [start, start + 1] : [offset, offset]
    }
    if (piece.isShown) offset += piece.length
  }
  return undefined
}
