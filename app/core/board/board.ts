import { createNanoEvents, type Unsubscribe } from 'nanoevents'
import { atom, type ReadableAtom } from 'nanostores'
import type * as Y from 'yjs'
import { nextClock } from '../yjs/items'
import type { Tidier } from './arrows/tidier'
import type { FindShape } from './binding'
import { hasLaterFormat, markFormat } from './document/format'
import { LargeEdits, type Progress } from './document/large-edits'
import { readRecord, recordOf } from './document/record'
import { ShapeStore, type Traces } from './document/shape-store'
import type { Stamp } from './document/stamps'
import { MAX_WORDLESS_KEPT, sweep, SWEEPING } from './document/sweep'
import { offsetsOf } from './document/text-pieces'
import { Edit } from './edit'
import { EditError } from './edit-error'
import type { Bounds } from './geometry/bounds'
import { kindOf } from './kinds'
import { PrivateNotes } from './private-notes'
import { describeRestriction, RESTRICTIONS, type Restriction } from './restriction'
import { settle } from './settle'
import { SettledShapes } from './settled-shapes'
import { blobsOf, compareDepth, LIMITS, type Shape, type ShapeInput } from './shape'
import { ShapeIndex, type ShapeChange } from './shape-index'
import type { Step } from './step'
import type { MeasureText } from './text/fonts'
import { afterNextPart, lazyPart } from './text/lazy-part'
import type { Letter } from './text/letters'
import { Undo, type Reverted } from './undo'

/** `local` is true for this person's own edits, undo and redo. */
export type ChangeListener = (changes: readonly ShapeChange[], local: boolean) => void

export interface BoardOptions {
  readonly measure: MeasureText
  readonly readOnly?: boolean
  /** Who is at work here, and the date. */
  readonly author?: () => Stamp
}

export interface EditOptions {
  /** Edits in a row that give the same key undo together. */
  readonly mergeKey?: unknown
  /** False for what the room did, and not this person. */
  readonly isUndoable?: boolean
  /** For what a pause is not meant to stop, such as voting. */
  readonly ignoresPause?: boolean
}

/** Each batch of a large edit is one transaction, which peers are sent and the screen shows. */
const BATCH_SIZE = 1000
/** Of an edit to many shapes, this many are asked who changed them before. */
const MOST_FOLLOWED = 20

export const arrowTidying = lazyPart(() => import('./arrows/tidier'))

const nobody = (): Stamp => ({ device: '', name: '', at: Date.now() })

/** A Yjs document seen as shapes. Reading never writes to the document, and `edit` is the only way to change it. */
export class Board {
  readonly readOnly: boolean
  readonly measure: MeasureText
  readonly history = new Undo((step, leavesNoTrace) => this.revert(step, leavesNoTrace))
  readonly privateNotes: PrivateNotes
  readonly largeEdits: LargeEdits
  readonly get: FindShape
  readonly traces: Traces
  private readonly author: () => Stamp
  private readonly store: ShapeStore
  private readonly shapes: SettledShapes
  private readonly index: ShapeIndex
  private readonly titleAtom = atom('')
  private readonly restrictions = new Set<Restriction>()
  private readonly restrictionAtom = atom<Restriction | null>(null)
  private readonly events = createNanoEvents<{ change: ChangeListener }>()
  private tidier: Tidier | undefined
  private frontOrder: string | null = null
  private changeCount = 0
  private deletedSinceSweep = 0

  constructor(
    readonly doc: Y.Doc,
    { measure, readOnly = false, author = nobody }: BoardOptions,
  ) {
    this.measure = measure
    this.readOnly = readOnly
    this.author = author
    this.traces = this.store = new ShapeStore(doc)
    this.largeEdits = new LargeEdits(doc, this.store.stamps)
    this.shapes = new SettledShapes(this.store, measure)
    this.get = this.shapes.get
    this.index = new ShapeIndex(this.shapes.byId)
    this.privateNotes = new PrivateNotes(doc.getMap('private'), this.store.journal, () => author().name)
    this.restrict('viewer', readOnly)
    doc.on('afterTransaction', this.observe)
    this.refresh(this.store.ids())
    this.readMeta()
  }

  get size(): number {
    return this.shapes.byId.size
  }

  /** Counts the changes to its shapes. */
  get revision(): number {
    return this.changeCount
  }

  /** Empty until someone names the board. */
  get title(): ReadableAtom<string> {
    return this.titleAtom
  }

  /** Why edits are refused just now, or null. */
  get restriction(): ReadableAtom<Restriction | null> {
    return this.restrictionAtom
  }

  /** False for a viewer, a removed person and an outdated app. A pause leaves some edits open. */
  get isWritable(): boolean {
    return (this.restriction.get() ?? 'paused') === 'paused'
  }

  /** The shapes that still exist, of those named. */
  getMany(ids: Iterable<string>): Shape[] {
    const found: Shape[] = []
    for (const id of ids) {
      const shape = this.get(id)
      if (shape) found.push(shape)
    }
    return found
  }

  count(counts: (shape: Shape) => boolean): number {
    let count = 0
    for (const shape of this.shapes.byId.values()) if (counts(shape)) count++
    return count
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

  /** The columns, in no order. */
  stacks(): readonly Shape[] {
    return this.index.stacks()
  }

  /** Null for an empty board. */
  bounds(): Bounds | null {
    return this.index.bounds()
  }

  membersOf(group: string): Shape[] {
    return this.getMany(this.index.membersOf(group))
  }

  childrenOf(container: string): Shape[] {
    return this.dependentsOf(container).filter((shape) => shape.frame === container)
  }

  arrowsAt(id: string): Shape[] {
    return this.dependentsOf(id).filter(({ start, end }) => start?.shape === id || end?.shape === id)
  }

  /** The offset just after a letter of a shape's text, or where that letter was. It keeps a caret in place. */
  offsetAfter(id: string, letter: Letter | null): number {
    return (letter && offsetsOf(this.store.texts.pieces(id), letter)?.[1]) ?? 0
  }

  /** A shape as it is stored, deleted or not. No font and no other shape has a say in that. */
  stored(id: string): Shape | undefined {
    return this.store.read(id) ?? undefined
  }

  /** Who last changed or deleted a shape, and when. Undefined if that was not recorded. */
  lastChange(id: string): Stamp | undefined {
    return this.store.lastChange(id)
  }

  /** The deleted shapes that the document still holds, as they would be drawn, each naming the container that it was in. */
  deleted(): Shape[] {
    const { store } = this
    const ids = new Set([...store.deletions.all()].flatMap(({ shapes }) => shapes))
    const read = store.reader()
    const gone = [...ids].flatMap((id) => (!this.get(id) && read(id)) || [])
    return gone.map((shape) => ({ ...settle({ ...shape }, this.get, this.measure), frame: shape.frame }))
  }

  /** The pictures that shapes show. */
  picturesShown(): Set<string> {
    return new Set([...this.shapes.byId.values()].flatMap(blobsOf))
  }

  /** The pictures that shapes show, or that could be brought back. */
  picturesInUse(): Set<string> {
    const deleted = this.deleted().flatMap(blobsOf)
    return new Set([...this.picturesShown(), ...deleted, ...this.history.pictures()])
  }

  /** How a shape would be drawn if it were on the board, or null if it is unsound. */
  preview(shape: ShapeInput, find: FindShape = this.get): Shape | null {
    const read = readRecord(shape.id ?? '', recordOf(shape))
    if (read) read.laid = shape.laid ?? null
    return read && settle(read, find, this.measure)
  }

  /** Previews with their arrows routed as on the board, among shapes of which some may have `moved`. */
  tidied(previews: Shape[], moved?: readonly Shape[]): Shape[] {
    if (!this.tidier && previews.some((shape) => kindOf(shape).tiesEnds)) this.tidyLate()
    return this.tidier?.preview(previews, moved) ?? previews
  }

  /** As `preview`, for a record from outside. */
  previewRecord(id: string, record: unknown, find: FindShape = this.get): Shape | null {
    const shape = readRecord(id, record)
    return shape && settle(shape, find, this.measure)
  }

  onChange(listener: ChangeListener): Unsubscribe {
    return this.events.on('change', listener)
  }

  restrict(restriction: Restriction, applies: boolean): void {
    this.restrictions[applies ? 'add' : 'delete'](restriction)
    this.restrictionAtom.set(RESTRICTIONS.find((one) => this.restrictions.has(one)) ?? null)
  }

  /** Throws the reason why this person cannot edit just now, if there is one. */
  requireEditable(ignoresPause = false): void {
    const restriction = this.restriction.get()
    if (restriction && !(ignoresPause && this.isWritable))
      throw new EditError(describeRestriction(restriction))
  }

  /** Makes one transaction and one undo step. If `change` throws, the board stays as it was. */
  edit<Result>(
    change: (edit: Edit) => Result,
    { mergeKey, isUndoable = true, ignoresPause }: EditOptions = {},
  ): Result {
    this.requireEditable(ignoresPause)
    return this.transact(change, (step) => isUndoable && this.history.record(step, mergeKey, false))
  }

  /**
   * Makes a large edit in batches, as one undo step. Between two it awaits `pause`, which is told the share that is
   * done. If that or a batch throws, all of the edit is taken back. If the program ends, `largeEdits` tells of it.
   */
  async editInBatches<Item>(
    items: readonly Item[],
    change: (edit: Edit, batch: readonly Item[]) => unknown,
    pause: (share: number) => Promise<unknown>,
    mergeKey: unknown = Symbol(),
  ): Promise<void> {
    const { doc, largeEdits } = this
    const [key, total] = [largeEdits.nextKey(), items.length]
    let spans: Progress['spans'] = []
    try {
      for (let start = 0; start < total; start += BATCH_SIZE) {
        if (start > 0) await pause(start / total)
        this.requireEditable()
        const [from, done] = [nextClock(doc), start + BATCH_SIZE]
        this.transact(
          (edit) => {
            change(edit, items.slice(start, done))
            if ([...edit.step.added.values()].includes('new')) spans = [...spans, [from, nextClock(doc)]]
            largeEdits.note(key, done < total ? { done, total, spans } : null)
          },
          (step) => this.history.record(step, mergeKey, true),
        )
      }
    } catch (error) {
      this.history.discard(mergeKey)
      if (this.isWritable) largeEdits.note(key, null)
      throw error
    }
  }

  /** Makes the board show what it once did, as one undo step. The shapes go back to front. */
  async restore(shapes: readonly Shape[], pause: (share: number) => Promise<unknown>): Promise<void> {
    const [kept, mergeKey] = [new Set(shapes.map(({ id }) => id)), Symbol()]
    this.edit(
      (edit) => {
        this.largeEdits.noteRollBack()
        edit.remove([...this.shapes.byId.keys()].filter((id) => !kept.has(id)))
      },
      { mergeKey },
    )
    await this.editInBatches(shapes, (edit, batch) => edit.revert(batch), pause, mergeKey)
  }

  /** Lays all text out again, for when a font or a part of the layout has arrived. */
  readonly remeasure = (): void => {
    const labelled = [...this.shapes.byId.values()].filter(
      (shape) => shape.label || kindOf(shape).arrivesLate,
    )
    this.announce(this.refresh(labelled.map((shape) => shape.id)), false)
  }

  destroy(): void {
    this.doc.off('afterTransaction', this.observe)
  }

  private dependentsOf(id: string): Shape[] {
    return this.getMany(this.shapes.dependencies.dependentsOf(id))
  }

  private transact<Result>(change: (edit: Edit) => Result, onDone: (step: Step) => void): Result {
    const { doc, store } = this
    const { journal } = store
    let wantsSweep = false
    const outcome = doc.transact((transaction) => {
      const firstClock = nextClock(doc)
      const edit = new Edit(this, store, this.shapes, this.frontOrder)
      const finish = (): Step => {
        edit.finish()
        const hasWritten = nextClock(doc) > firstClock || transaction.changed.size > 0
        const isNewPeriod = hasWritten && this.sign(firstClock)
        for (const reversal of journal.take()) edit.step.reversals.push(reversal)
        this.deletedSinceSweep += edit.step.deleted.size
        wantsSweep = isNewPeriod || this.deletedSinceSweep > MAX_WORDLESS_KEPT
        return edit.step
      }
      try {
        const result = change(edit)
        onDone(finish())
        return result
      } catch (error) {
        // Yjs has no rollback, so what was written is taken back before anyone sees it.
        for (const reversal of journal.take()) edit.step.reversals.push(reversal)
        edit.takeBack(edit.step, true)
        finish()
        throw error
      }
    }, this)
    if (wantsSweep) doc.transact(() => this.sweep(), SWEEPING)
    return outcome
  }

  /** Says who made the writes from a clock on, and in which format. True if that began a new period. */
  private sign(clock: number): boolean {
    const { store } = this
    const followed = [...store.journal.shapes]
      .slice(0, MOST_FOLLOWED)
      .map((id) => store.lastChange(id, this.doc.clientID)?.at ?? 0)
    const isNew = store.stamps.stamp(clock, this.author(), Math.max(0, ...followed))
    if (isNew) markFormat(this.doc)
    for (const id of store.journal.shortened) store.touch(id)
    return isNew
  }

  private sweep(): void {
    this.deletedSinceSweep = 0
    sweep(this.store, this.author().at, (id) => !!this.get(id))
    this.store.journal.take()
  }

  private revert(step: Step, leavesNoTrace: boolean): Reverted {
    this.requireEditable(leavesNoTrace)
    const changesBefore = this.changeCount
    const reverted = this.transact(
      (edit) => (edit.takeBack(step, leavesNoTrace), edit.step),
      () => {},
    )
    const hadEffect =
      this.changeCount > changesBefore || reverted.reversals.some(({ shape }) => shape === null)
    return { step: reverted, hadEffect }
  }

  private readonly observe = (transaction: Y.Transaction): void => {
    if (transaction.changed.size === 0) return
    const ids = this.store.note(transaction)
    const changes = this.refresh(ids)
    if (!transaction.local && (this.history.canUndo || this.history.canRedo))
      this.history.noteChangedByOthers([...ids].filter(this.get))
    this.readMeta()
    this.announce(changes, transaction.local)
  }

  private refresh(ids: Iterable<string>): readonly ShapeChange[] {
    const changes = this.shapes.refresh(ids)
    for (const { after } of changes)
      if (after && (this.frontOrder === null || after.order > this.frontOrder)) this.frontOrder = after.order
    this.index.update(changes)
    afterNextPart(this.remeasure)
    if (this.tidier) return this.tidier.update(changes)
    return changes.some(({ after }) => after && kindOf(after).tiesEnds) ? this.startTidying(changes) : changes
  }

  /** Arrows are drawn plainly until the code that tidies them has come. */
  private startTidying(changes: readonly ShapeChange[]): readonly ShapeChange[] {
    const part = arrowTidying()
    if (!part) afterNextPart(this.tidyLate)
    this.tidier ??= part && new part.Tidier(this.shapes, this.index, this.measure)
    return this.tidier?.start(changes) ?? changes
  }

  private readonly tidyLate = (): void => this.announce(this.startTidying([]), false)

  private announce(changes: readonly ShapeChange[], local: boolean): void {
    if (changes.length === 0) return
    this.changeCount++
    this.events.emit('change', changes, local)
  }

  private readMeta(): void {
    const title = this.doc.getMap('meta').get('title')
    this.titleAtom.set(typeof title === 'string' ? title.slice(0, LIMITS.titleLength) : '')
    if (hasLaterFormat(this.doc)) this.restrict('outdated', true)
  }
}
