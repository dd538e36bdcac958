import { equalityDeep } from 'lib0/function'
import type * as Y from 'yjs'
import { entryItem, hasHeld, holderOf, isUsed, type ItemId, type SharedType } from '../../yjs/items'
import { strayNote } from '../kinds/note'
import { LIMITS, type NamedInput, type Shape, type ShapeInput, type Writable } from '../shape'
import { joined, madeUpLetters, sliceLetters, type Letters } from '../text/letters'
import { rangesOf, type Run } from '../text/runs'
import { Deletions } from './deletions'
import { Formatting } from './formatting'
import { Journal } from './journal'
import { NamedRoots } from './named-roots'
import {
  ALL_FIELDS,
  fieldsOf,
  pickRecord,
  placementOf,
  readPlacement,
  readRecord,
  SEPARATE_FIELDS,
  valuesOf,
} from './record'
import type { ShapeEntries } from './shape-entries'
import { Stamps, type Stamp } from './stamps'
import { Steps } from './steps'
import { Tags } from './tags'
import type { Piece } from './text-pieces'
import { shownOf, Texts } from './texts'
import { Threads } from './threads'

const lastItemsOf = (pieces: readonly Piece[]): ItemId[] =>
  pieces.flatMap(({ item, length }) => (item ? { client: item.client, clock: item.clock + length - 1 } : []))

/** A field's own entry, or else what the shape was made with. */
function latestValue(name: string, entry: unknown, record: unknown): unknown {
  if (entry !== undefined) return entry
  const field = ALL_FIELDS.get(name)
  return field ? (valuesOf(record as object)[name] ?? field.fallback) : placementOf(record as ShapeInput)
}

/** What it takes to tell who wrote what. None of it changes a document. */
export type Traces = Pick<ShapeStore, 'reader' | 'isDeleted' | 'ownerOf'> & {
  readonly stamps: Pick<Stamps, 'of' | 'byTab'>
  readonly texts: Pick<Texts, 'pieces'>
  readonly deletions: Pick<Deletions, 'note'>
}

/** Changes that are shown on a board without being in its document, as a kiosk's visitor's are. */
export interface Overlay {
  /** Where to read a shape that they have changed. */
  storeOf(id: string): ShapeStore | undefined
  /** Puts them in the document, since an edit can build only on what is there. */
  takeIn(): void
}

/**
 * The stored layout of shapes. `shapes` holds each as it was made, in one entry, which loads fastest. A later
 * change goes into the map for its field, so that changes to different fields all survive.
 */
export class ShapeStore {
  declare overlay?: Overlay
  readonly journal = new Journal()
  readonly texts: Texts
  readonly formatting: Formatting
  readonly threads: Threads
  readonly deletions: Deletions
  readonly stamps: Stamps
  /** The fields whose items merge one by one. */
  private readonly lists: Readonly<Record<string, Tags | Steps>>
  private readonly listEntries: readonly ShapeEntries[]
  private readonly roots: NamedRoots
  private readonly shapes: Y.Map<unknown>
  private readonly placements: Y.Map<unknown>
  /** Deleting letters or an entry makes no write that a stamp could trace, so one is made here. */
  private readonly touches: Y.Map<unknown>
  private readonly fields: ReadonlyMap<string, Y.Map<unknown>>
  /** The maps whose keys are shapes' ids, apart from `text`. */
  private readonly maps: ReadonlySet<Y.Map<unknown>>
  private readonly entries: ReadonlyMap<unknown, ShapeEntries>

  constructor(doc: Y.Doc) {
    this.roots = new NamedRoots(doc)
    this.texts = new Texts(doc, this.roots, this.journal)
    this.formatting = new Formatting(doc, this.journal)
    this.threads = new Threads(doc, this.roots, this.journal)
    this.deletions = new Deletions(doc)
    this.stamps = new Stamps(doc)
    this.shapes = doc.getMap('shapes')
    this.placements = doc.getMap('place')
    this.touches = doc.getMap('touches')
    const made = (id: string): Shape | null => readRecord(id, this.shapes.get(id))
    this.lists = {
      tags: new Tags(doc, this.journal, (id) => made(id)?.tags ?? []),
      steps: new Steps(doc, this.journal, (id) => made(id)?.steps ?? []),
    }
    this.listEntries = Object.values(this.lists).map(({ entries }) => entries)
    this.fields = new Map(
      [...SEPARATE_FIELDS].filter((name) => !this.lists[name]).map((name) => [name, doc.getMap(name)]),
    )
    this.maps = new Set([this.shapes, this.placements, this.touches, ...this.fields.values()])
    const entries = [
      this.texts.parts,
      this.texts.joins,
      this.formatting.marks,
      this.threads.comments,
      ...this.listEntries,
    ]
    this.entries = new Map(entries.map((one) => [one.map, one]))
  }

  /** Every shape that may be on the board. */
  ids(): string[] {
    const { shapes, texts, threads } = this
    const worded = [...texts.first.keys(), ...texts.parts.shapes(), ...threads.comments.shapes()]
    return [...shapes.keys(), ...new Set(worded.filter((id) => !shapes.has(id)))]
  }

  /** Whether a shape's content is in the document, deleted or not. */
  holds(id: string): boolean {
    return this.shapes.has(id)
  }

  hasHeld(id: string): boolean {
    return hasHeld(this.shapes, id)
  }

  /** Deleted by people who between them had seen all its words and comments, and not brought back since. */
  isDeleted(id: string): boolean {
    const store = this.overlay?.storeOf(id) ?? this
    return (
      !!store.deletions.of(id) && store.isOverruled(id) && store.deletions.cover(id, store.contentItems(id))
    )
  }

  /** Deleted or erased, so that at most some words or comments keep it on the board. */
  isOverruled(id: string): boolean {
    const made = entryItem(this.shapes, id)
    return !made || this.deletions.cover(id, [made])
  }

  /** A shape as it is stored, deleted or not. */
  read(id: string): Writable<Shape> | null {
    return this.reader()(id)
  }

  /** Reads many shapes, while the document does not change. */
  reader(): (id: string) => Writable<Shape> | null {
    const used = [...this.fields].filter(([, map]) => isUsed(map)).map(([name, map]) => ({ name, map }))
    const lists = Object.entries(this.lists).filter(([, { entries }]) => isUsed(entries.map))
    return (id) => {
      const other = this.overlay?.storeOf(id)
      if (other) return other.read(id)
      const shape = readRecord(id, this.shapes.get(id) ?? (this.hasStrayWords(id) ? strayNote(id) : null))
      if (!shape) return null
      readPlacement(shape, this.placements.get(id))
      for (const { name, map } of used) {
        const value = map.get(id)
        const field = value === undefined ? undefined : fieldsOf(shape).get(name)
        if (field?.storage === 'separate' && field.check(value)) valuesOf(shape)[name] = value
      }
      for (const [name, list] of lists)
        if (list.entries.keysOf(id).length > 0 && fieldsOf(shape).has(name))
          valuesOf(shape)[name] = list.read(id)
      this.readText(shape)
      const comments = this.threads.read(id)
      if (comments.length > 0) shape.comments = comments
      return shape
    }
  }

  /** Stores a shape whose id is new, or has been erased. Text that comes back keeps the identity of its letters. */
  create(shape: NamedInput, isComingBack: boolean): void {
    const { id, text = '', runs = null, comments = [] } = shape
    const isNew = !this.hasHeld(id)
    this.writeRecord(shape)
    if (isComingBack) this.revertText(id, text, shape.letters)
    else if (text && isNew) this.texts.create(id, text)
    else if (text) this.texts.splice(id, { after: null, removed: [], text })
    if (runs) this.writeRuns(id, runs)
    if (comments.length > 0) this.threads.write(id, comments)
  }

  /** Writes a shape's entry afresh. No deletion so far has seen that, so it also brings a deleted shape back. */
  writeRecord(shape: NamedInput): void {
    const record = pickRecord(shape, ({ storage }) => storage !== 'content')
    this.shapes.set(shape.id, shape.foreign ? { ...shape.foreign, ...record } : record)
  }

  /** Sets a separate field, or the whole `placement`. Undo leaves it alone once someone else has changed it. */
  writeField(id: string, name: string, value: unknown): void {
    if (this.lists[name]) return this.lists[name].write(id, value as never)
    const map = this.fields.get(name) ?? this.placements
    const [before, record] = [map.get(id), this.shapes.get(id)]
    map.set(id, value)
    this.journal.record(id, () => {
      if (equalityDeep(latestValue(name, map.get(id), this.shapes.get(id) ?? strayNote(id)), value))
        this.writeField(id, name, latestValue(name, before, record ?? strayNote(id)))
    })
  }

  /** Brings back a deleted shape. All of it is written again, so that it is whole even if someone erases it meanwhile. */
  undelete(shape: Shape): void {
    this.writeRecord(shape)
    if (shape.text) this.texts.writeAgain(shape.id)
    if (shape.runs) this.formatting.writeAgain(shape.id)
    if (shape.comments.length > 0) this.threads.writeAgain(shape.id)
  }

  writeRuns(id: string, runs: readonly Run[] | null): void {
    this.formatting.clear(id)
    this.formatting.add(id, shownOf(this.texts.pieces(id)), rangesOf(runs))
  }

  revertText(id: string, text: string, letters: Letters | null | undefined): void {
    if (!text && this.texts.pieces(id).length === 0) return
    const isSound = letters?.reduce((sum, { length }) => sum + length, 0) === text.length
    this.texts.revert(id, text, letters && isSound ? letters : madeUpLetters(text))
  }

  /** Makes sure that this tab's latest stamp leads to a shape. */
  touch(id: string): void {
    if (this.holds(id) && !this.stamps.isRecent(entryItem(this.touches, id))) this.touches.set(id, true)
  }

  delete(ids: readonly string[]): void {
    if (ids.length > 0)
      this.deletions.add(
        ids,
        ids.flatMap((id) => this.contentItems(id)),
      )
  }

  /** Takes a shape's content out of the document. */
  erase(id: string): void {
    for (const map of this.maps) if (isUsed(map)) map.delete(id)
    this.texts.erase(id)
    for (const entries of this.listEntries) for (const key of entries.keysOf(id)) entries.map.delete(key)
    this.formatting.clear(id)
    this.threads.write(id, [])
  }

  /** Who last changed a shape, or deleted it. Undefined if that was before format 2. */
  lastChange(id: string, exceptTab?: number): Stamp | undefined {
    const items = this.isDeleted(id) ? (this.deletions.of(id) ?? []).map(({ item }) => item) : this.items(id)
    return items
      .flatMap((item) => (item.client !== exceptTab && this.stamps.of(item)) || [])
      .sort((a, b) => a.at - b.at)
      .at(-1)
  }

  /** Follows a transaction, and gives the shapes that it may have changed. */
  note(transaction: Y.Transaction): Set<string> {
    const ids = new Set<string>()
    for (const [type, keys] of transaction.changed) {
      const map: unknown = type
      if (map === this.stamps.map) this.stamps.note()
      for (const key of keys) {
        if (key !== null && map === this.texts.copies.map) this.texts.copies.note(key)
        else if (key !== null && map === this.deletions.map)
          for (const id of this.deletions.note(key)) ids.add(id)
        else {
          const id = this.ownerOf(type, key)
          if (id !== null) ids.add(id)
        }
      }
    }
    return ids
  }

  /** The shape that a write belongs to, if any. */
  ownerOf(type: SharedType, key: string | null): string | null {
    const holder = holderOf(type)
    const [map, name] = holder ? [holder.parent, holder.key] : [type, key]
    if (map === this.texts.first || this.maps.has(map as Y.Map<unknown>)) return name
    const entries = this.entries.get(map)
    if (entries) return name === null ? null : entries.note(name)
    return holder ? null : this.roots.ownerOf(type)
  }

  private readText(shape: Writable<Shape>): void {
    const pieces = this.texts.pieces(shape.id)
    if (pieces.length === 0) return
    const shown = shownOf(pieces)
    let text = ''
    for (const piece of shown) text += piece.text
    shape.text = text.slice(0, LIMITS.textLength)
    shape.letters = text
      ? joined(text === shape.text ? shown : sliceLetters(shown, 0, LIMITS.textLength))
      : null
    shape.runs = this.formatting.read(shape.id, pieces, shape.text.length)
  }

  /** Words that crossed with the erasing of their shape. Those of format 1 were never shown, and stay so. */
  private hasStrayWords(id: string): boolean {
    if (!this.hasHeld(id)) return false
    const items = [...lastItemsOf(shownOf(this.texts.pieces(id))), ...this.threads.items(id)]
    return items.some((item) => this.stamps.of(item))
  }

  /** The writes that a deletion has to have seen. */
  private contentItems(id: string): ItemId[] {
    const made = entryItem(this.shapes, id)
    return [...(made ? [made] : []), ...lastItemsOf(this.texts.pieces(id)), ...this.threads.items(id)]
  }

  private items(id: string): ItemId[] {
    return [
      ...this.contentItems(id),
      ...[...this.maps].flatMap((map) => entryItem(map, id) ?? []),
      ...[this.formatting.marks, ...this.listEntries].flatMap((entries) =>
        entries.keysOf(id).flatMap((key) => entryItem(entries.map, key) ?? []),
      ),
    ]
  }
}
