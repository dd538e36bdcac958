import * as Y from 'yjs'
import { deleteRange, entryItem, insertAfter, type ItemId } from '../../yjs/items'
import { holds, joined, overlapOf, without, type Letter, type Letters, type Splice } from '../text/letters'
import { CopiedLetters } from './copied-letters'
import type { Journal } from './journal'
import type { NamedRoots } from './named-roots'
import { ShapeEntries } from './shape-entries'
import { cut, pieceWith, readPieces, type Piece, type TextPart } from './text-pieces'

/** A place to write: after an item of a part, or at its start. */
interface Spot {
  readonly part: Y.Text
  readonly after: ItemId | null
}

const NO_PARTS: readonly TextPart[] = []
const NO_PIECES: readonly Piece[] = []

const spotAfter = ({ part, place, length }: Piece): Spot => ({
  part,
  after: place && { client: place.client, clock: place.clock + length - 1 },
})

export const shownOf = (pieces: readonly Piece[]): Piece[] => pieces.filter(({ isShown }) => isShown)

/**
 * The words of shapes. A shape that is made with text has a Y.Text in the map `text`. Whoever writes where there
 * is no text, or replaces all of it, does so in a part of their own, so two who do that at once both keep theirs.
 */
export class Texts {
  readonly first: Y.Map<unknown>
  readonly parts: ShapeEntries
  /** The parts whose line break someone has deleted, under the same keys. */
  readonly joins: ShapeEntries
  readonly copies: CopiedLetters

  constructor(
    private readonly doc: Y.Doc,
    private readonly roots: NamedRoots,
    private readonly journal: Journal,
  ) {
    this.first = doc.getMap('text')
    this.parts = new ShapeEntries(doc.getMap('parts'))
    this.joins = new ShapeEntries(doc.getMap('joins'))
    this.copies = new CopiedLetters(doc)
  }

  pieces(id: string): readonly Piece[] {
    const parts = this.partsOf(id)
    return parts.length > 0 ? readPieces(parts, this.copies.at) : NO_PIECES
  }

  /** For a shape whose id the document has never held. */
  create(id: string, text: string): void {
    this.first.set(id, new Y.Text(text))
  }

  /** Gives the identities of the new letters. With `copyOf`, they keep those that they had before. */
  splice(id: string, { after, removed, text }: Splice, copyOf?: Letter): Letters {
    const pieces = this.pieces(id)
    const isEmptied = this.remove(id, pieces, removed)
    if (!text) return []
    const before = after && pieceWith(pieces, after)
    const spot = before
      ? spotAfter(cut(before, { ...after, length: 1 }))
      : { part: shownOf(pieces)[0]?.part, after: null }
    const { part } = spot
    return [this.insert(id, part && !isEmptied ? { ...spot, part } : this.ownPart(id), text, copyOf)]
  }

  /** Makes a text what it once was. Letters that are still there stay, and the others come back as themselves. */
  revert(id: string, text: string, letters: Letters): void {
    const pieces = this.pieces(id)
    const shown = shownOf(pieces)
    this.remove(
      id,
      pieces,
      shown.flatMap((piece) => (piece.item ? without(piece, letters) : [])),
    )
    const lineBreaks = this.laterParts(id).map(({ key, lineBreak }) => ({ ...lineBreak, length: 1, key }))
    const present = [...shown, ...lineBreaks]
    let [after, offset]: [Letter | null, number] = [null, 0]
    for (const range of letters) {
      for (const missing of without(range, present)) {
        const start = offset + missing.clock - range.clock
        if (missing.clock > range.clock) after = { client: range.client, clock: missing.clock - 1 }
        this.splice(id, { after, removed: [], text: text.slice(start, start + missing.length) }, missing)
      }
      after = { client: range.client, clock: range.clock + range.length - 1 }
      offset += range.length
    }
    const now = shownOf(this.pieces(id))
    for (const lineBreak of lineBreaks) {
      const isIn = (ranges: Letters): boolean => ranges.some((range) => holds(range, lineBreak))
      if (isIn(letters) !== isIn(now))
        this.journal.set(id, this.joins.map, lineBreak.key, isIn(now) || undefined)
    }
  }

  /** Replaces every letter, or the pieces that hold some, with copies that no erasing so far has seen. */
  writeAgain(id: string, letters?: Letters): void {
    const pieces = this.pieces(id).filter((piece) => letters?.some((one) => overlapOf(piece, one)) ?? true)
    this.erase(id, pieces)
    for (const piece of pieces)
      if (piece.isShown && piece.item) this.write(spotAfter(piece), piece.text ?? '', piece)
  }

  /** Deletes every letter. The parts stay, to take words that are still on their way. */
  erase(id: string, pieces = this.pieces(id)): void {
    for (const { item, text, length } of pieces)
      if (item && text !== null) deleteRange(this.doc, { ...item, length })
  }

  private partsOf(id: string): readonly TextPart[] {
    const made = this.first.get(id)
    const first = made instanceof Y.Text ? made : this.roots.text(id)
    if (this.parts.keysOf(id).length === 0) return first ? [{ text: first, lineBreak: null }] : NO_PARTS
    const later = this.laterParts(id).map(({ key, text, lineBreak }) => ({
      text,
      lineBreak: this.joins.map.has(key) ? null : lineBreak,
    }))
    return first ? [{ text: first, lineBreak: null }, ...later] : later
  }

  /** The parts that people have begun, each with its line break, whether or not that has been deleted. */
  private laterParts(id: string): { key: string; text: Y.Text; lineBreak: Letter }[] {
    return this.parts.keysOf(id).flatMap((key) => {
      const [text, item] = [this.parts.map.get(key), entryItem(this.parts.map, key)]
      // No tab has a number below 0, so this is no real letter's identity.
      return text instanceof Y.Text && item
        ? { key, text, lineBreak: { client: -1 - item.client, clock: item.clock } }
        : []
    })
  }

  private ownPart(id: string): Spot {
    const key = this.parts.keyFor(id, this.doc.clientID)
    const known = this.parts.map.get(key)
    this.journal.set(id, this.joins.map, key, undefined)
    return { part: known instanceof Y.Text ? known : this.parts.map.set(key, new Y.Text()), after: null }
  }

  private write({ part, after }: Spot, text: string, copyOf?: Letter): Letters[number] {
    if (copyOf) this.copies.markNext(copyOf, text.length)
    const written = insertAfter(this.doc, part, after, text)
    return copyOf ? { client: copyOf.client, clock: copyOf.clock, length: text.length } : written
  }

  private insert(id: string, spot: Spot, text: string, copyOf?: Letter): Letters[number] {
    const letters = this.write(spot, text, copyOf)
    this.journal.record(id, () => this.remove(id, this.pieces(id), [letters]))
    return letters
  }

  /** Deletes letters, with every copy of them. True if no text is left. */
  private remove(id: string, pieces: readonly Piece[], letters: Letters): boolean {
    const ranges = joined(letters)
    const gone = pieces.flatMap((piece) =>
      piece.text === null
        ? []
        : ranges.flatMap((range) => overlapOf(piece, range) ?? []).map((range) => cut(piece, range)),
    )
    for (const { item, length } of gone) if (item) deleteRange(this.doc, { ...item, length })
    const stored = shownOf(gone).filter(({ item }) => item)
    if (stored.length > 0) {
      this.journal.record(id, () => this.bringBack(id, stored))
      this.journal.shortened.add(id)
    }
    const left = shownOf(gone.length > 0 ? this.pieces(id) : pieces)
    for (const { item, part, clock } of gone) {
      const isStillThere =
        !item && left.some((piece) => !piece.item && piece.part === part && piece.clock === clock)
      const key = isStillThere && this.parts.keysOf(id).find((one) => this.parts.map.get(one) === part)
      if (key) this.journal.set(id, this.joins.map, key, true)
    }
    return left.length === 0
  }

  /** Writes deleted letters again where they were, unless someone else already has. */
  private bringBack(id: string, deleted: readonly Piece[]): void {
    const shown = shownOf(this.pieces(id))
    for (const piece of deleted) {
      for (const missing of without(piece, shown).map((range) => cut(piece, range)))
        this.insert(id, spotAfter(missing), missing.text ?? '', missing)
    }
  }
}
