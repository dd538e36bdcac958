import { createNanoEvents, type Unsubscribe } from 'nanoevents'
import { atom, type ReadableAtom } from 'nanostores'
import type * as Y from 'yjs'
import type { FindShape } from './binding'
import { readRecord, recordOf } from './document/record'
import { ShapeStore } from './document/shape-store'
import { Undo } from './document/undo'
import { Edit } from './edit'
import type { Bounds } from './geometry/bounds'
import { settle, settlingRank } from './settle'
import { compareDepth, LIMITS, type Shape, type ShapeInput, type Writable } from './shape'
import { ShapeIndex, type ShapeChange } from './shape-index'
import type { MeasureText } from './text/fonts'
import { Dependencies } from './dependencies'
import { viewOnlyError } from './view-only'

/** `local` is true for this person's own edits, undo and redo. */
export type ChangeListener = (changes: readonly ShapeChange[], local: boolean) => void

export interface BoardOptions {
  readonly measure: MeasureText
  readonly readOnly?: boolean
}

const RESTORED_AT_ONCE = 2000

/** A Yjs document seen as shapes. Reading never writes to the document. */
export class Board {
  readonly readOnly: boolean
  readonly measure: MeasureText
  readonly history: Undo
  private readonly store: ShapeStore
  private readonly shapes = new Map<string, Shape>()
  private readonly index = new ShapeIndex(this.shapes)
  private readonly dependencies = new Dependencies()
  private readonly meta: Y.Map<unknown>
  private readonly titleAtom = atom('')
  private readonly events = createNanoEvents<{ change: ChangeListener }>()
  private frontOrder: string | null = null

  constructor(
    readonly doc: Y.Doc,
    { measure, readOnly = false }: BoardOptions,
  ) {
    this.measure = measure
    this.readOnly = readOnly
    this.store = new ShapeStore(doc)
    this.meta = doc.getMap('meta')
    // This listener comes before the undo manager's, which needs to know what a step made.
    doc.on('afterTransaction', this.observe)
    this.history = new Undo(doc, this, this.store)
    this.refresh(this.store.ids())
    this.readTitle()
  }

  get size(): number {
    return this.shapes.size
  }

  /** Empty until someone names the board. */
  get title(): ReadableAtom<string> {
    return this.titleAtom
  }

  readonly get: FindShape = (id) => this.shapes.get(id)

  /** The shapes that still exist, of those named. */
  getMany(ids: Iterable<string>): Shape[] {
    const found: Shape[] = []
    for (const id of ids) {
      const shape = this.shapes.get(id)
      if (shape) found.push(shape)
    }
    return found
  }

  /** Back to front. */
  all(): readonly Shape[] {
    return this.index.all()
  }

  /** The shapes that may paint inside some bounds, back to front. */
  within(bounds: Bounds): Shape[] {
    return this.index.search(bounds).sort(compareDepth)
  }

  /** As `within`, in no order. */
  search(bounds: Bounds): Shape[] {
    return this.index.search(bounds)
  }

  hasAnyWithin(bounds: Bounds): boolean {
    return this.index.collides(bounds)
  }

  /** In no order. */
  frames(): readonly Shape[] {
    return this.index.frames()
  }

  /** Null for an empty board. */
  bounds(): Bounds | null {
    return this.index.bounds()
  }

  membersOf(group: string): Shape[] {
    return this.getMany(this.index.membersOf(group))
  }

  childrenOf(frame: string): Shape[] {
    return this.getMany(this.dependencies.dependentsOf(frame)).filter((shape) => shape.frame === frame)
  }

  arrowsAt(id: string): Shape[] {
    return this.getMany(this.dependencies.dependentsOf(id)).filter(
      ({ start, end }) => start?.shape === id || end?.shape === id,
    )
  }

  /** The shared text of a shape, for keeping a caret in place. */
  sharedText(id: string): Y.Text {
    return this.store.text(id)
  }

  /** The pictures that shapes show, or that undo could bring back. */
  blobsInUse(): Set<string> {
    const restorable = this.history.restorable().map((record) => readRecord('', record))
    return new Set([...this.shapes.values(), ...restorable].flatMap((shape) => shape?.image?.blob ?? []))
  }

  /** How a shape would be drawn if it were on the board, or null if it is unsound. */
  preview(shape: ShapeInput, find: FindShape = this.get): Shape | null {
    return this.previewRecord(shape.id ?? '', recordOf(shape), find)
  }

  /** As `preview`, for a record from outside. */
  previewRecord(id: string, record: unknown, find: FindShape = this.get): Shape | null {
    const shape = readRecord(id, record)
    return shape && settle(shape, find, this.measure)
  }

  onChange(listener: ChangeListener): Unsubscribe {
    return this.events.on('change', listener)
  }

  /** Makes one transaction and one undo step. Edits in a row that give the same key undo together. */
  edit<Result>(change: (edit: Edit) => Result, mergeKey?: unknown): Result {
    this.requireEditor()
    this.history.beginStep(mergeKey)
    return this.doc.transact(() => change(new Edit(this.store, this, this.frontOrder)), this)
  }

  /** A name is not part of the drawing, so undo leaves it alone. */
  setTitle(title: string): void {
    this.requireEditor()
    const trimmed = title.trim().slice(0, LIMITS.titleLength)
    if (trimmed !== this.titleAtom.get()) this.meta.set('title', trimmed)
  }

  /** Makes this board show what another does, as one step to undo. It pauses between batches of shapes. */
  async restore(other: Board, pause: () => Promise<unknown>): Promise<void> {
    const [shapes, step] = [other.all(), Symbol()]
    for (let start = 0; start === 0 || start < shapes.length; start += RESTORED_AT_ONCE) {
      if (start > 0) await pause()
      this.edit((edit) => {
        if (start === 0) edit.remove([...this.shapes.keys()].filter((id) => !other.get(id)))
        for (const shape of shapes.slice(start, start + RESTORED_AT_ONCE)) {
          if (this.get(shape.id)) edit.update(shape.id, shape)
          else edit.add([shape])
        }
      }, step)
    }
  }

  /** Lays all text out again, for when a font has arrived. */
  remeasure(): void {
    const labelled = [...this.shapes.values()].filter((shape) => shape.label)
    this.announce(this.refresh(labelled.map((shape) => shape.id)), false)
  }

  destroy(): void {
    this.doc.off('afterTransaction', this.observe)
    this.history.destroy()
  }

  private requireEditor(): void {
    if (this.readOnly) throw viewOnlyError(this)
  }

  private readonly observe = (transaction: Y.Transaction): void => {
    if (transaction.changed.size === 0) return
    const ids = this.store.changedIds(transaction)
    const changes = this.refresh(ids)
    if (transaction.local)
      this.history.noteMade(changes.flatMap(({ before, after }) => (!before && after ? after.id : [])))
    else this.history.noteChangedByOthers(ids)
    this.readTitle()
    this.announce(changes, transaction.local)
  }

  private announce(changes: readonly ShapeChange[], local: boolean): void {
    if (changes.length > 0) this.events.emit('change', changes, local)
  }

  private readTitle(): void {
    const title = this.meta.get('title')
    this.titleAtom.set(typeof title === 'string' ? title.slice(0, LIMITS.titleLength) : '')
  }

  /** Reads shapes again, and with them the arrows and frame content that lean on them. */
  private refresh(ids: Iterable<string>): ShapeChange[] {
    const stale = new Set(ids)
    // The set grows as it is walked: a frame's content, then the arrows on that.
    if (this.shapes.size > 0)
      for (const id of stale) for (const dependent of this.dependencies.dependentsOf(id)) stale.add(dependent)
    const changes: ShapeChange[] = []
    const ranks: Writable<Shape>[][] = [[], [], []]
    const read = this.store.reader()
    for (const id of stale) {
      const shape = read(id)
      const before = this.shapes.get(id)
      this.dependencies.set(id, shape)
      if (shape) ranks[settlingRank(shape)]?.push(shape)
      else if (this.shapes.delete(id)) changes.push({ before, after: undefined })
    }
    const [frames = [], plain = [], lines = []] = ranks
    for (const shape of frames.concat(plain, lines)) {
      changes.push({ before: this.shapes.get(shape.id), after: settle(shape, this.get, this.measure) })
      this.shapes.set(shape.id, shape)
      if (this.frontOrder === null || shape.order > this.frontOrder) this.frontOrder = shape.order
    }
    this.index.update(changes)
    return changes
  }
}
