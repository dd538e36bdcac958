import diff from 'fast-diff'
import { equalityDeep } from 'lib0/function'
import type * as Y from 'yjs'
import { LIMITS, type Shape, type ShapeData, type ShapePatch, type Writable } from '../shape'
import { STYLE_KEYS } from '../style'
import {
  isValid,
  pickRecord,
  PLACEMENT_FIELDS,
  readField,
  readPlacement,
  readRecord,
  recordOf,
  storedValue,
} from './record'

const TEXT_PREFIX = 't:'
const SEPARATE_FIELDS = [...STYLE_KEYS, 'order', 'groups', 'locked', 'link', 'start', 'end'] as const

type SharedType = Y.Transaction['changed'] extends Map<infer Type, unknown> ? Type : never

/**
 * The stored layout of shapes. `shapes` holds each as it was made, in one entry, which loads fastest. A later
 * change goes into the map for its field, so that changes to different fields all survive. Text is a top-level
 * Y.Text named after its shape, so that two people who start a label at once write in the same one.
 */
export class ShapeStore {
  private readonly shapes: Y.Map<unknown>
  private readonly placements: Y.Map<unknown>
  private readonly fields: readonly (readonly [(typeof SEPARATE_FIELDS)[number], Y.Map<unknown>])[]
  private readonly maps: ReadonlySet<unknown>
  private readonly textOwners = new WeakMap<object, string | null>()

  constructor(private readonly doc: Y.Doc) {
    this.shapes = doc.getMap('shapes')
    this.placements = doc.getMap('place')
    this.fields = SEPARATE_FIELDS.map((field) => [field, doc.getMap(field)])
    this.maps = new Set([this.shapes, this.placements, ...this.fields.map(([, map]) => map)])
  }

  ids(): Iterable<string> {
    return this.shapes.keys()
  }

  read(id: string): Writable<Shape> | null {
    const shape = readRecord(id, this.shapes.get(id))
    if (!shape) return null
    readPlacement(shape, this.placements.get(id))
    for (const [field, map] of this.fields) {
      const value = map.get(id)
      if (value !== undefined) readField(shape, field, value)
    }
    if (this.hasText(id)) shape.text = this.text(id).toString().slice(0, LIMITS.textLength)
    return shape
  }

  text(id: string): Y.Text {
    return this.doc.getText(TEXT_PREFIX + id)
  }

  private hasText(id: string): boolean {
    return this.doc.share.has(TEXT_PREFIX + id)
  }

  /** Stores a new shape, unless it could not be read back. */
  create(shape: Partial<ShapeData> & Pick<ShapeData, 'id' | 'type'>): boolean {
    const record = recordOf({ ...shape, text: '' })
    if (!readRecord(shape.id, record)) return false
    // An edit that crossed with a delete may have outlived an earlier shape of this id.
    this.delete(shape.id)
    this.shapes.set(shape.id, record)
    if (shape.text) this.writeText(shape.id, shape.text)
    return true
  }

  /** Writes what differs from `current`, so that an unchanged field cannot beat someone's change to it. */
  update(current: Shape, patch: ShapePatch): void {
    const { id } = current
    const differs = (field: keyof ShapePatch): boolean =>
      patch[field] !== undefined && !equalityDeep(patch[field], current[field])
    if (PLACEMENT_FIELDS.some(differs)) this.place({ ...current, ...patch })
    for (const [field, map] of this.fields) {
      if (!differs(field)) continue
      const value = storedValue(field, patch[field])
      if (isValid(field, value)) map.set(id, value)
    }
    if (patch.text !== undefined) this.writeText(id, patch.text)
  }

  place(shape: ShapeData): void {
    const placement = pickRecord(shape, PLACEMENT_FIELDS)
    const isSound = Object.entries(placement).every(([field, value]) => isValid(field, value))
    if (isSound) this.placements.set(shape.id, placement)
  }

  delete(id: string): void {
    this.shapes.delete(id)
    this.placements.delete(id)
    for (const [, map] of this.fields) map.delete(id)
    if (this.hasText(id)) this.writeText(id, '')
  }

  /** Changes only the letters that differ. A caret says which of several equal letters was typed. */
  writeText(id: string, next: string, caret?: number): void {
    const text = this.text(id)
    let index = 0
    for (const [operation, run] of diff(text.toString(), next.slice(0, LIMITS.textLength), caret)) {
      if (operation === diff.INSERT) text.insert(index, run)
      if (operation === diff.DELETE) text.delete(index, run.length)
      else index += run.length
    }
  }

  /** The shape that an entry or a run of text belongs to. */
  ownerOf(type: SharedType, key: string | null): string | null {
    if (this.maps.has(type)) return key
    if (!this.textOwners.has(type)) {
      for (const [name, root] of this.doc.share) {
        this.textOwners.set(root, name.startsWith(TEXT_PREFIX) ? name.slice(TEXT_PREFIX.length) : null)
      }
    }
    return this.textOwners.get(type) ?? null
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
