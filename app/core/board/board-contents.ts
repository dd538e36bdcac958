import { createNanoEvents, type Unsubscribe } from 'nanoevents'
import type * as Y from 'yjs'
import type { Tidier } from './arrows/tidier'
import type { FindShape } from './binding'
import { readRecord, recordOf } from './document/record'
import { ShapeStore, type Overlay, type Traces } from './document/shape-store'
import type { Stamp } from './document/stamps'
import { offsetsOf } from './document/text-pieces'
import type { Bounds } from './geometry/bounds'
import { kindOf } from './kinds'
import { AT_ONCE } from './pace'
import { settle } from './settle'
import { SettledShapes, type Prepared } from './settled-shapes'
import { blobsOf, compareDepth, type Shape, type ShapeInput, type Writable } from './shape'
import { ShapeIndex, type ShapeChange } from './shape-index'
import { unmeasured, type MeasureText } from './text/fonts'
import { forgetBreaks } from './text/known-breaks'
import { afterNextPart, lazyPart } from './text/lazy-part'
import { LATEST, latestOf, type Letter } from './text/letters'

/** `local` is true for this person's own edits, undo and redo. */
export type ChangeListener = (changes: readonly ShapeChange[], local: boolean) => void

type TransactionListener = (transaction: Y.Transaction, changes: readonly ShapeChange[]) => void

export const arrowTidying = lazyPart(() => import('./arrows/tidier'))

/** The shapes of a board as they are drawn, and the ways to find them. Nothing here writes to the document. */
export class BoardContents {
  pace = AT_ONCE
  readonly get: FindShape
  readonly traces: Traces
  protected readonly store: ShapeStore
  protected readonly shapes: SettledShapes
  protected frontOrder: string | null = null
  protected readonly events = createNanoEvents<{ change: ChangeListener; transaction: TransactionListener }>()
  private readonly index: ShapeIndex
  private tidier: Tidier | undefined
  private changeCount = 0

  constructor(
    doc: Y.Doc,
    readonly measure: MeasureText,
  ) {
    this.traces = this.store = new ShapeStore(doc)
    this.shapes = new SettledShapes(this.store, measure)
    this.get = this.shapes.get
    this.index = new ShapeIndex(this.shapes.byId)
  }

  get size(): number {
    return this.shapes.byId.size
  }

  /** Whether this person is kept from what covered frames hold. */
  get hidesCovered(): boolean {
    return this.shapes.hidesCovered
  }

  /** What covered frames keep from this person, by id. Nothing that is shown may come from it. */
  get withheld(): ReadonlyMap<string, Shape> {
    return this.shapes.withheld
  }

  /** Counts the changes to its shapes. */
  get revision(): number {
    return this.changeCount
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
    const found = letter?.clock === LATEST ? latestOf(this.get(id)?.letters ?? [], letter.client) : letter
    return (found && offsetsOf(this.store.texts.pieces(id), found)?.[1]) ?? 0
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
    return gone
      .filter((shape) => !(this.hidesCovered && this.shapes.isUnderCover(shape)))
      .map((shape) => ({ ...settle({ ...shape }, this.get, this.measure), frame: shape.frame }))
  }

  /** The pictures that shapes show. */
  picturesShown(): Set<string> {
    return new Set([...this.shapes.byId.values(), ...this.withheld.values()].flatMap(blobsOf))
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

  /** Tells of each change to the document once the board shows it, whether or not it changed a shape. */
  onTransaction(listener: TransactionListener): Unsubscribe {
    return this.events.on('transaction', listener)
  }

  /** Reads shapes ahead of showing them, while the document does not change. */
  preparer(): (id: string) => Writable<Shape> | null {
    return this.shapes.preparer()
  }

  /** To be told of the shapes that an overlay has changed, or has let go of. */
  showOverlay(overlay: Overlay, ids: Iterable<string>): void {
    this.store.overlay = overlay
    this.announce(this.refresh(ids), false)
  }

  /** Lays all text out again, for when a font or a part of the layout has arrived. */
  readonly remeasure = (): void => {
    if (this.pace.isBehind) return this.pace.whenShown(this.remeasure)
    forgetBreaks()
    const labelled = [...this.shapes.byId.values()].filter(
      (shape) => shape.label || kindOf(shape).arrivesLate,
    )
    const ids = new Set(labelled.map((shape) => shape.id))
    this.pace.follow((prepared) => this.announce(this.refresh(ids, prepared), false), ids, false)
  }

  /** Takes what covered frames hold off the board, or puts it back. */
  hideCovered(hides: boolean): void {
    if (hides === this.hidesCovered) return
    this.pace.catchUp()
    this.shapes.hidesCovered = hides
    this.announce(this.refresh(this.frames().flatMap(({ id, covered }) => (covered ? id : []))), false)
  }

  private dependentsOf(id: string): Shape[] {
    return this.getMany(this.shapes.dependencies.dependentsOf(id))
  }

  protected refresh(ids: Iterable<string>, prepared?: Prepared): readonly ShapeChange[] {
    this.pace.catchUp()
    const changes = this.shapes.refresh(ids, prepared)
    for (const { after } of changes)
      if (after && (this.frontOrder === null || after.order > this.frontOrder)) this.frontOrder = after.order
    this.index.update(changes)
    afterNextPart(this.remeasure)
    if (this.tidier) return this.tidier.update(changes)
    const needsTidying =
      this.measure !== unmeasured && changes.some(({ after }) => after && kindOf(after).tiesEnds)
    return needsTidying ? this.startTidying(changes) : changes
  }

  /** Arrows are drawn plainly until the code that tidies them has come. */
  private startTidying(changes: readonly ShapeChange[]): readonly ShapeChange[] {
    const part = arrowTidying()
    if (!part) afterNextPart(this.tidyLate)
    this.tidier ??= part && new part.Tidier(this.shapes, this.index, this.measure, this.tidyLate)
    return this.tidier?.start(changes) ?? changes
  }

  private readonly tidyLate = (): void => this.announce(this.startTidying([]), false)

  protected announce(changes: readonly ShapeChange[], local: boolean): void {
    if (changes.length === 0) return
    this.changeCount++
    this.events.emit('change', changes, local)
  }
}
