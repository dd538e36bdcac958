import { equalityDeep } from 'lib0/function'
import type * as Y from 'yjs'
import { t } from '../language/translate'
import {
  frameAmong,
  frameAround,
  framesWithin,
  parentAfterMove,
  stackUnder,
  surroundedBy,
  withContent,
  type Layout,
} from './containers'
import { isFormatChange } from './document/formatting'
import { orderKeys } from './document/order'
import { checkFields, checkShape, fieldError, fieldsOf, recordOf } from './document/record'
import type { ShapeStore } from './document/shape-store'
import { EditError } from './edit-error'
import { LIMITS, type NamedInput, type Shape, type ShapeInput, type ShapePatch } from './shape'
import { sweep } from './document/sweep'
import {
  boundsOfBox,
  boundsOfPoints,
  containsPoint,
  encloses,
  type Bounds,
  type Box,
} from './geometry/bounds'
import { translation } from './geometry/matrix'
import { isContainer, isFrame, isNote, kindOf } from './kinds'
import { forEachMoved, type Move } from './moves'
import { newId } from './new-id'
import { asChosen, extentOf, middleOf } from './placement'
import type { PrivateNotes } from './private-notes'
import type { SettledShapes } from './settled-shapes'
import { Step } from './step'
import type { Letters, Splice } from './text/letters'
import type { FormattedRange } from './text/runs'
import { changedFields, writeEarlier, writePatch, writePlacement } from './write-patch'

/** The maps of a board that are not about one shape. */
export type TableName =
  'meta' | 'workshop' | 'rounds' | 'ballots' | 'private' | 'visits' | 'wordings' | 'facilitators' | 'groups'

/** What an edit is handed of its board. It shows the shapes as they were when the edit began. */
export interface EditedBoard extends Layout {
  readonly doc: Y.Doc
  readonly privateNotes: PrivateNotes
  search(bounds: Bounds): Shape[]
  mayChange(shape: Shape): boolean
}

/** Writing more texts again would hold up the page. Every device keeps a version from before so large a deletion. */
const MAX_WRITTEN_AGAIN = 1000

const boxOf = ({ x = 0, y = 0, width = 0, height = 0 }: Partial<Box>): Box => ({ x, y, width, height })

/** The ways to change a board, within one transaction. The board shows the result when that ends. */
export class Edit {
  readonly step = new Step()
  /** Whether each shape that this edit has added or taken away is now on the board. */
  private readonly presence = new Map<string, boolean>()
  /** The frames that this edit has added, the latest first. */
  private readonly newFrames: (Box & { readonly id: string })[] = []

  constructor(
    protected readonly board: EditedBoard,
    protected readonly store: ShapeStore,
    private readonly shapes: SettledShapes,
    private frontOrder: string | null,
  ) {}

  /**
   * Adds shapes, and gives their ids. With no `order` a shape goes in front. With no `frame` it joins the one that
   * it lands on, and a frame takes in what it surrounds. During private writing notes are private, unless `isPublic`.
   */
  add(inputs: readonly ShapeInput[], { isPublic = false } = {}): string[] {
    const orders = orderKeys(this.frontOrder, null, inputs.length)
    this.frontOrder = orders.at(-1) ?? this.frontOrder
    const named = inputs.map((input, index) => {
      checkShape(input)
      const shape = asChosen({ ...input, id: input.id ?? newId(), order: input.order ?? orders[index] })
      if (isFrame(shape)) this.newFrames.unshift({ ...boxOf(shape), id: shape.id })
      return shape
    })
    const frames = [
      ...this.newFrames,
      ...framesWithin(this.board, boundsOfPoints(named.map((shape) => middleOf(boxOf(shape))))),
    ]
    const round = isPublic ? null : this.board.privateNotes.taking
    const hidden: NamedInput[] = []
    for (const shape of named) {
      if (this.has(shape.id))
        throw new EditError(
          t('The “id” {id} is taken by another shape, so nothing was changed.', { id: shape.id }),
        )
      if (shape.frame === undefined && isFrame(shape)) {
        const bounds = boundsOfBox(boxOf(shape))
        shape.frame = frameAround(framesWithin(this.board, bounds), bounds)?.id
        this.takeIn(shape.id, bounds, (parent) => !parent || !encloses(bounds, extentOf(parent)))
      } else if (shape.frame === undefined) {
        const extent = boundsOfBox(boxOf(shape))
        shape.frame = (stackUnder(this.board, shape, extent) ?? frameAmong(frames, extent))?.id
      }
      if (round !== null && isNote(shape)) hidden.push(shape)
      else this.create(shape, 'new')
    }
    if (round !== null && hidden.length > 0) this.board.privateNotes.keep(hidden, round)
    return named.map(({ id }) => id)
  }

  /**
   * Does nothing if the shape is gone. Unless the patch names its `frame`, a moved shape joins the one that it lands
   * on. A moved container carries its content, and a resized frame keeps what it still surrounds.
   */
  update(id: string, patch: ShapePatch): void {
    const shape = this.current(id)
    if (!shape) return
    checkFields(shape.type, patch)
    const names = changedFields(this.store, shape, patch)
    const isMoved = names.some(
      (name) => name !== 'frame' && fieldsOf(shape).get(name)?.storage === 'placement',
    )
    if (!isMoved) return this.write(shape, patch, names)
    const {
      x = shape.x,
      y = shape.y,
      width = shape.width,
      height = shape.height,
      angle = shape.angle,
    } = patch
    const isResized = width !== shape.width || height !== shape.height
    if (isFrame(shape) && isResized) this.refill(shape, boundsOfBox({ x, y, width, height }))
    else if (isContainer(shape)) {
      const move = { unit: [shape], matrix: translation({ x: x - shape.x, y: y - shape.y }) }
      forEachMoved(this.board, [move], (child, carried) => child.id !== id && this.write(child, carried))
    }
    const extent = extentOf({ x, y, width, height, angle })
    const own = new Set(withContent(this.board, [shape]).map((one) => one.id))
    const frames = framesWithin(this.board, extent).filter((other) => !own.has(other.id))
    const { frame = parentAfterMove(this.board, shape, extent, frames) } = patch
    this.write(shape, { ...patch, frame }, names)
  }

  /** Puts units through a matrix each, with what they carry, into the frames that they land on. */
  move(moves: readonly Move[]): void {
    forEachMoved(this.board, moves, (shape, patch) => {
      checkFields(shape.type, patch)
      if (this.has(shape.id)) this.write(shape, patch)
    })
  }

  /** Changes text as a person did, and gives the identities of the new letters. */
  splice(id: string, splice: Splice): Letters {
    const shape = this.current(id)
    if (!shape) return []
    const removed = splice.removed.reduce((sum, { length }) => sum + length, 0)
    if (shape.text.length - removed + splice.text.length > LIMITS.textLength) throw fieldError('text')
    return this.store.texts.splice(id, splice)
  }

  /** Writes letters again as they are, so that they outlast someone's deleting them meanwhile. */
  affirm(id: string, letters: Letters): void {
    this.store.texts.writeAgain(id, letters)
  }

  /** Formats some of a text, over whatever formatting it has. */
  format(id: string, ...ranges: readonly FormattedRange[]): void {
    if (!ranges.every(({ format }) => isFormatChange(format))) throw fieldError('runs')
    this.store.formatting.add(id, this.current(id)?.letters ?? [], ranges)
  }

  /** Deletes just these shapes, or private notes. Their arrows stay where they are, and their content stays in the frame around them. */
  remove(ids: Iterable<string>): void {
    const removed = new Set(ids)
    this.board.privateNotes.discard(removed)
    this.store.delete(this.takeAway(removed))
  }

  /** As `remove`, and takes their content out of the document, even if they were deleted earlier. */
  erase(ids: Iterable<string>): void {
    const erased = new Set(ids)
    this.takeAway(erased)
    for (const id of erased) this.store.erase(id)
  }

  /** Takes all that has been deleted out of the document. Undo can still bring it back. */
  eraseDeleted(): void {
    sweep(this.store, null, (id) => this.has(id))
  }

  /**
   * Brings back shapes that are gone, as they were when they went. What is given serves for any that was erased,
   * and for all if they `areAsStored`.
   */
  bringBack(shapes: readonly Shape[], areAsStored = false): void {
    const gone = shapes.filter(({ id }) => !this.has(id) || this.shapes.isKeptForContent(id))
    const ids = new Set(gone.map(({ id }) => id))
    const read = this.store.reader()
    for (const earlier of gone) {
      const stored = !this.store.holds(earlier.id) ? null : areAsStored ? earlier : read(earlier.id)
      const shape = stored ?? asChosen(earlier)
      if (stored) {
        // A frame that stayed for its content is not being erased, and someone may be deleting a word of it.
        if (gone.length > MAX_WRITTEN_AGAIN || this.has(shape.id)) this.store.writeRecord(stored)
        else this.store.undelete(stored)
        this.note(shape.id, 'back')
      } else this.create(shape, 'back')
      // A frame that someone else has deleted is not brought back along with it.
      if (shape.frame !== null && !shape.slot && !ids.has(shape.frame) && !this.has(shape.frame))
        writePlacement(this.store, shape, { frame: null })
    }
  }

  /** Makes shapes what they once were, and brings back any that are gone. */
  revert(shapes: readonly Shape[]): void {
    const isAsItWas = (earlier: Shape): boolean => {
      const drawn = this.board.get(earlier.id)
      const hasHiddenTie =
        changedFields(this.store, drawn ?? earlier, { start: earlier.start, end: earlier.end }).length > 0
      return !!drawn && !hasHiddenTie && equalityDeep(recordOf(asChosen(drawn)), recordOf(asChosen(earlier)))
    }
    const changed = shapes.filter((shape) => !isAsItWas(shape) || this.shapes.isKeptForContent(shape.id))
    this.bringBack(changed)
    for (const earlier of changed) {
      // Its words may be on a stray note.
      if (this.store.read(earlier.id)?.type !== earlier.type) this.store.writeRecord(asChosen(earlier))
      const stored = this.store.read(earlier.id)
      if (stored) writeEarlier(this.store, stored, asChosen(earlier))
    }
  }

  /** A name is not part of the drawing, so undo leaves it alone. */
  setTitle(title: string): void {
    const [meta, trimmed] = [this.board.doc.getMap('meta'), title.trim().slice(0, LIMITS.titleLength)]
    if (trimmed !== (meta.get('title') ?? '')) meta.set('title', trimmed)
  }

  /** Undefined deletes the entry. */
  setEntry(table: TableName, key: string, value: unknown): void {
    this.store.journal.set(null, this.board.doc.getMap(table), key, value)
  }

  /** Takes back what a step did, as far as nobody else has built on it. */
  takeBack({ reversals, added, deleted, shared, hasStaleShapes }: Step, leavesNoTrace: boolean): void {
    this.bringBack([...deleted.values()], !hasStaleShapes)
    for (const { shape, run } of reversals.toReversed())
      if (shape === null || (this.has(shape) && added.get(shape) !== 'new' && !shared.has(shape))) run()
    const ids = [...added.keys()].filter((id) => this.has(id) && !shared.has(id))
    // Someone who is offline may have written in a shape that holds text, and would want the rest of it too.
    const isTraceless = (id: string): boolean => {
      const shape = this.board.get(id)
      return (
        added.get(id) === 'new' && (leavesNoTrace || !shape || !(kindOf(shape).layOut || isContainer(shape)))
      )
    }
    const erased = new Set(ids.filter(isTraceless))
    const taken = this.takeAway(new Set(ids))
    this.store.delete(taken.filter((id) => !erased.has(id)))
    for (const id of erased) this.store.erase(id)
  }

  /** Ends the edit. A deleted or erased shape that stayed for some words must not vanish as those are taken out. */
  finish(): void {
    for (const id of this.store.journal.shortened) {
      const drawn = this.has(id) && this.store.isOverruled(id) && this.board.get(id)
      if (drawn) this.store.writeRecord(this.store.read(id) ?? asChosen(drawn))
    }
  }

  protected has(id: string): boolean {
    return this.presence.get(id) ?? !!this.board.get(id)
  }

  /** As it is drawn, or as it is stored once this edit has changed it. */
  protected current(id: string): Shape | undefined {
    if (!this.has(id)) return undefined
    const isStale = this.presence.has(id) || this.store.journal.has(id)
    return (isStale ? this.store.read(id) : this.board.get(id)) ?? undefined
  }

  /** Most shapes are drawn just as they are stored, and need not be read again. */
  private drawnAsStored(id: string): Shape | undefined {
    const shape = this.presence.has(id) || this.store.journal.has(id) ? undefined : this.board.get(id)
    if (!shape || shape.chosen || shape.points || shape.frame !== this.shapes.dependencies.parentOf(id))
      return undefined
    return kindOf(shape).isBareText || isContainer(shape) ? undefined : shape
  }

  private note(id: string, how: 'new' | 'back'): void {
    this.presence.set(id, true)
    this.step.noteAdded(id, how)
  }

  private create(shape: NamedInput, how: 'new' | 'back'): void {
    // A deleted shape of this id, or an edit that crossed with its erasing, must not show through.
    if (this.store.hasHeld(shape.id) && how === 'new') this.store.erase(shape.id)
    this.store.create(shape, how === 'back')
    this.note(shape.id, how)
  }

  protected write(shape: Shape, patch: ShapePatch, names?: string[]): void {
    this.confirmParent(shape.id)
    writePatch(this.store, shape, patch, names)
  }

  /** A deleted container that stayed for its content would otherwise vanish as that is moved out. */
  private confirmParent(id: string): void {
    const parent = this.shapes.dependencies.parentOf(id)
    const isKept = parent !== null && this.shapes.isKeptForContent(parent) && this.has(parent)
    const stored = isKept && this.store.isDeleted(parent) && this.store.read(parent)
    if (stored) this.store.writeRecord(stored)
  }

  /** Lets go of shapes, and gives the ids of those that were there. */
  private takeAway(ids: ReadonlySet<string>): string[] {
    const read = this.store.reader()
    const gone = [...ids].flatMap((id) => (this.has(id) && (this.drawnAsStored(id) ?? read(id))) || [])
    for (const { id } of gone) this.presence.set(id, false)
    for (const shape of gone) {
      this.step.noteDeleted(shape)
      this.confirmParent(shape.id)
      if (!this.shapes.dependencies.hasDependents(shape.id)) continue
      for (const arrow of this.board.arrowsAt(shape.id))
        if (this.has(arrow.id) && !this.store.journal.has(arrow.id)) writePlacement(this.store, arrow)
      for (const childId of this.shapes.dependencies.childrenOf(shape.id)) {
        const child = this.current(childId)
        if (child && (child.frame === shape.id || child.frame === null))
          writePlacement(this.store, child, { frame: this.frameLeftAround(shape) })
      }
    }
    return gone.map(({ id }) => id)
  }

  /** The nearest frame around a shape that this edit has not taken away. */
  private frameLeftAround({ id }: Shape): string | null {
    let parent = this.board.get(this.board.get(id)?.frame ?? '')
    while (parent && !(isFrame(parent) && this.has(parent.id))) parent = this.board.get(parent.frame ?? '')
    return parent?.id ?? null
  }

  /** After a frame is resized: it lets go of the shapes that it has left, and takes in the neighbours that it surrounds. */
  private refill(frame: Shape, bounds: Bounds): void {
    for (const child of this.board.childrenOf(frame.id))
      if (!containsPoint(bounds, middleOf(child)))
        this.update(child.id, { frame: this.frameLeftAround(frame) })
    this.takeIn(frame.id, bounds, (parent) => !parent || parent.id === this.board.get(frame.id)?.frame)
  }

  /** Puts the shapes within bounds into a frame, out of the frames that `mayLeave` picks. */
  private takeIn(id: string, bounds: Bounds, mayLeave: (parent: Shape | undefined) => boolean): void {
    for (const shape of surroundedBy(this.board, id, bounds, mayLeave)) this.update(shape.id, { frame: id })
  }
}
