import diff from 'fast-diff'
import { equalityDeep } from 'lib0/function'
import * as Y from 'yjs'
import { LIMITS, type Shape, type ShapeData, type ShapeInput, type ShapePatch, type Writable } from '../shape'
import { STYLE_KEYS } from '../style'
import {
  isPlacement,
  isPlacementField,
  isValid,
  pickRecord,
  PLACEMENT_FIELDS,
  readField,
  readPlacement,
  readRecord,
  patchedRecordOf,
  storedValue,
} from './record'
import { hasThread, readThread, THREAD_PREFIX, writeThread } from './threads'

const TEXT_PREFIX = 't:'
const SEPARATE_FIELDS = [...STYLE_KEYS, 'order', 'groups', 'locked', 'link', 'start', 'end', 'votes'] as const

type SharedType = Y.Transaction['changed'] extends Map<infer Type, unknown> ? Type : never

function ownerNamedIn(rootName: string): string | null {
  const prefix = [TEXT_PREFIX, THREAD_PREFIX].find((start) => rootName.startsWith(start))
  return prefix ? rootName.slice(prefix.length) : null
}

/**
 * The stored layout of shapes. `shapes` holds each as it was made, in one entry, which loads fastest. A later
 * change goes into the map for its field, so that changes to different fields all survive.
 *
 * A shape that is made with text has its Y.Text in the map `text`. A label that is added later is a top-level
 * Y.Text named after its shape, so that two people who start one at once write in the same. Only those are
 * top-level, because Yjs searches through all top-level names for each entry that it encodes.
 */
export class ShapeStore {
  private readonly shapes: Y.Map<unknown>
  private readonly placements: Y.Map<unknown>
  private readonly texts: Y.Map<unknown>
  private readonly fields: ReadonlyMap<string, Y.Map<unknown>>
  private readonly maps: ReadonlySet<Y.Map<unknown>>
  private readonly rooted = new Set<string>()
  private readonly rootNames: Iterator<string, undefined>
  private rootCount = 0
  private readonly rootOwners = new WeakMap<object, string | null>()

  constructor(private readonly doc: Y.Doc) {
    this.rootNames = doc.share.keys()
    this.shapes = doc.getMap('shapes')
    this.placements = doc.getMap('place')
    this.texts = doc.getMap('text')
    this.fields = new Map(SEPARATE_FIELDS.map((field) => [field, doc.getMap(field)]))
    this.maps = new Set([this.shapes, this.placements, this.texts, ...this.fields.values()])
  }

  ids(): Iterable<string> {
    return this.shapes.keys()
  }

  read(id: string): Writable<Shape> | null {
    return this.reader()(id)
  }

  /** Reads many shapes, while the document does not change. */
  reader(): (id: string) => Writable<Shape> | null {
    // Most of these maps are empty, and Y.Map's own size walks every entry.
    const used = [...this.fields]
      .filter(([, map]) => map._map.size > 0)
      .map(([field, map]) => ({ field, map }))
    return (id) => {
      const shape = readRecord(id, this.shapes.get(id))
      if (!shape) return null
      readPlacement(shape, this.placements.get(id))
      for (const { field, map } of used) {
        const value = map.get(id)
        if (value !== undefined) readField(shape, field, value)
      }
      if (this.hasText(id)) shape.text = this.text(id).toString().slice(0, LIMITS.textLength)
      if (this.hasRoot(id) && hasThread(this.doc, id)) shape.comments = readThread(this.doc, id)
      return shape
    }
  }

  text(id: string): Y.Text {
    const own = this.texts.get(id)
    return own instanceof Y.Text ? own : this.doc.getText(TEXT_PREFIX + id)
  }

  private hasText(id: string): boolean {
    return this.texts.has(id) || (this.hasRoot(id) && this.doc.share.has(TEXT_PREFIX + id))
  }

  /** Whether a top-level text or thread is named after a shape. Asking by name builds two strings for each shape. */
  private hasRoot(id: string): boolean {
    // Yjs never takes a name away, and an iterator over a map goes on to what is added.
    for (; this.rootCount < this.doc.share.size; this.rootCount++) {
      const owner = ownerNamedIn(this.rootNames.next().value ?? '')
      if (owner !== null) this.rooted.add(owner)
    }
    return this.rooted.has(id)
  }

  /** Stores a new shape, unless it could not be read back. */
  create(shape: ShapeInput & { readonly id: string }, order = shape.order): boolean {
    const { id } = shape
    const record = patchedRecordOf(shape, { text: '', comments: [], order })
    if (!readRecord(id, record)) return false
    // An edit that crossed with a delete may have outlived an earlier shape of this id.
    this.delete(id)
    this.shapes.set(id, record)
    if (shape.comments?.length) writeThread(this.doc, id, shape.comments)
    if (this.hasText(id)) this.writeText(id, shape.text ?? '')
    else if (shape.text || shape.type === 'note')
      this.texts.set(id, new Y.Text(shape.text?.slice(0, LIMITS.textLength)))
    return true
  }

  /** Writes what differs from `current`, so that an unchanged field cannot beat someone's change to it. */
  update(current: Shape, patch: ShapePatch): void {
    let isMoved = false
    for (const field of Object.keys(patch) as (keyof ShapePatch)[]) {
      if (patch[field] === undefined || equalityDeep(patch[field], current[field])) continue
      if (field === 'comments') writeThread(this.doc, current.id, patch.comments ?? [])
      isMoved ||= isPlacementField(field)
      const value = storedValue(field, patch[field])
      if (isValid(field, value)) this.fields.get(field)?.set(current.id, value)
    }
    if (isMoved) this.place(current, patch)
    if (patch.text !== undefined && patch.text !== current.text) this.writeText(current.id, patch.text)
  }

  place(shape: ShapeData, patch: ShapePatch = {}): void {
    const placement = pickRecord(shape, PLACEMENT_FIELDS, patch)
    if (isPlacement(placement)) this.placements.set(shape.id, placement)
  }

  delete(id: string): void {
    for (const map of this.maps) if (map !== this.texts && map._map.size > 0) map.delete(id)
    // Emptied, not removed: Yjs restores a removed text as one run, and a further undo would take a colleague’s words too.
    if (this.hasText(id)) this.writeText(id, '')
    if (this.hasRoot(id)) writeThread(this.doc, id, [])
  }

  /** Changes only the letters that differ. A caret says which of several equal letters was typed. */
  writeText(id: string, next: string, caret?: number): void {
    const text = this.text(id)
    if (!next) return text.delete(0, text.length)
    let index = 0
    for (const [operation, run] of diff(text.toString(), next.slice(0, LIMITS.textLength), caret)) {
      if (operation === diff.INSERT) text.insert(index, run)
      if (operation === diff.DELETE) text.delete(index, run.length)
      else index += run.length
    }
  }

  /** The shape that an entry, a run of text or a comment belongs to. */
  ownerOf(type: SharedType, key: string | null): string | null {
    if (type instanceof Y.Map && this.maps.has(type)) return key
    if (type._item) return type._item.parent === this.texts ? type._item.parentSub : null
    if (!this.rootOwners.has(type)) {
      for (const [name, root] of this.doc.share) this.rootOwners.set(root, ownerNamedIn(name))
    }
    return this.rootOwners.get(type) ?? null
  }

  changedIds(transaction: Y.Transaction): Set<string> {
    const ids = new Set<string>()
    for (const [type, keys] of transaction.changed) {
      for (const key of keys) {
        const id = this.ownerOf(type, key)
        if (id !== null) ids.add(id)
      }
    }
    return ids
  }
}
