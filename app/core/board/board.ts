import { atom, type ReadableAtom } from 'nanostores'
import type * as Y from 'yjs'
import { t } from '../language/translate'
import { nextClock } from '../yjs/items'
import { BoardContents } from './board-contents'
import { hasLaterFormat, markFormat } from './document/format'
import { LargeEdits, type Progress } from './document/large-edits'
import type { Stamp } from './document/stamps'
import { MAX_WORDLESS_KEPT, sweep, SWEEPING } from './document/sweep'
import { Edit } from './edit'
import { EditError } from './edit-error'
import { PrivateNotes } from './private-notes'
import { describeRestriction, RESTRICTIONS, type Restriction } from './restriction'
import type { Prepared } from './settled-shapes'
import { blobsOf, LIMITS, type Shape } from './shape'
import type { Step } from './step'
import type { MeasureText } from './text/fonts'
import { lazyPart } from './text/lazy-part'
import { Undo, type Reverted } from './undo'

export interface BoardOptions {
  readonly measure: MeasureText
  readonly readOnly?: boolean
  /** False makes this person a guest while a workshop runs, unless they are named as a facilitator. */
  readonly isOwner?: boolean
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

export const guestRules = lazyPart(() => import('./guest-edit'))

const nobody = (): Stamp => ({ device: '', name: '', at: Date.now() })

/** A Yjs document seen as shapes. Reading never writes to the document, and `edit` is the only way to change it. */
export class Board extends BoardContents {
  readonly readOnly: boolean
  readonly isOwner: boolean
  /** A workshop runs, and this person may change only their own work. */
  readonly isGuest = atom(false)
  readonly history = new Undo((step, leavesNoTrace) => this.revert(step, leavesNoTrace))
  readonly privateNotes: PrivateNotes
  readonly largeEdits: LargeEdits
  readonly author: () => Stamp
  private readonly titleAtom = atom('')
  private readonly restrictions = new Set<Restriction>()
  private readonly restrictionAtom = atom<Restriction | null>(null)
  private deletedSinceSweep = 0
  private peeks = false

  constructor(
    readonly doc: Y.Doc,
    { measure, readOnly = false, isOwner = true, author = nobody }: BoardOptions,
  ) {
    super(doc, measure)
    this.readOnly = readOnly
    this.isOwner = isOwner
    this.author = author
    this.largeEdits = new LargeEdits(doc, this.store.stamps)
    this.privateNotes = new PrivateNotes(doc.getMap('private'), this.store.journal, () => author().name)
    this.restrict('viewer', readOnly)
    doc.on('afterTransaction', this.observe)
    this.readMeta()
    this.refresh(this.store.ids())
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

  /** The pictures that shapes show, or that could be brought back. */
  picturesInUse(): Set<string> {
    this.pace.catchUp()
    const deleted = this.deleted().flatMap(blobsOf)
    return new Set([...this.picturesShown(), ...deleted, ...this.history.pictures()])
  }

  restrict(restriction: Restriction, applies: boolean): void {
    this.restrictions[applies ? 'add' : 'delete'](restriction)
    this.restrictionAtom.set(RESTRICTIONS.find((one) => this.restrictions.has(one)) ?? null)
  }

  /** Throws the reason why this person cannot edit just now, if there is one. Every edit starts here, up to date. */
  requireEditable(ignoresPause = false): void {
    this.pace.catchUp()
    const restriction = this.restriction.get()
    if (restriction && !(ignoresPause && this.isWritable))
      throw new EditError(describeRestriction(restriction))
  }

  requireLead(): void {
    if (this.isGuest.get()) throw new EditError(t('Only facilitators can do that during the workshop.'))
  }

  /** False for a locked shape, and to a guest for someone else's. */
  readonly mayChange = ({ id, locked }: Shape): boolean =>
    !locked && (!this.isGuest.get() || !!guestRules()?.isOwn(this, id))

  /** As `mayChange`, but a guest may also fill in someone else's empty note or cell. */
  readonly mayType = (shape: Shape): boolean =>
    this.mayChange(shape) || (!shape.locked && !!guestRules()?.mayFillIn(this, shape))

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
    this.pace.catchUp()
    const { doc, largeEdits } = this
    const [key, total] = [largeEdits.nextKey(), items.length]
    let spans: Progress['spans'] = []
    try {
      for (let start = 0; start < total; start += BATCH_SIZE) {
        if (start > 0) await pause(start / total)
        // A font that came in the pause has the board laid out again, which must not share this batch's task.
        if (this.pace.isBehind) await this.whenShown().then(() => pause(start / total))
        this.requireEditable()
        const [from, done] = [nextClock(doc), start + BATCH_SIZE]
        this.pace.gradually(() =>
          this.transact(
            (edit) => {
              change(edit, items.slice(start, done))
              if ([...edit.step.added.values()].includes('new')) spans = [...spans, [from, nextClock(doc)]]
              largeEdits.note(key, done < total ? { done, total, spans } : null)
            },
            (step) => this.history.record(step, mergeKey, true),
          ),
        )
        await this.whenShown()
      }
    } catch (error) {
      this.history.discard(mergeKey)
      if (this.isWritable) largeEdits.note(key, null)
      throw error
    }
  }

  /** Shows an editor who sets out to lead what covered frames hold, for as long as they are no guest. */
  peek(): void {
    this.peeks = true
    this.readMeta()
  }

  destroy(): void {
    this.doc.off('afterTransaction', this.observe)
  }

  private whenShown(): Promise<void> {
    return new Promise((resolve) => this.pace.whenShown(resolve))
  }

  private transact<Result>(change: (edit: Edit) => Result, onDone: (step: Step) => void): Result {
    const { doc, store } = this
    const { journal } = store
    const rules = this.isGuest.get() && guestRules()
    // A guest changes nothing until the rules have loaded.
    if (!rules) this.requireLead()
    let wantsSweep = false
    store.overlay?.takeIn()
    const outcome = doc.transact((transaction) => {
      const firstClock = nextClock(doc)
      const edit = new (rules ? rules.GuestEdit : Edit)(this, store, this.shapes, this.frontOrder)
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
    if (wantsSweep) this.pace.whenShown(() => doc.transact(() => this.sweep(), SWEEPING))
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
    const changesBefore = this.revision
    const reverted = this.transact(
      (edit) => (edit.takeBack(step, leavesNoTrace), edit.step),
      () => {},
    )
    const hadEffect =
      this.pace.isBehind ||
      this.revision > changesBefore ||
      reverted.reversals.some(({ shape }) => shape === null)
    return { step: reverted, hadEffect }
  }

  private readonly observe = (transaction: Y.Transaction): void => {
    if (transaction.changed.size === 0) return
    const ids = this.store.note(transaction)
    const { local } = transaction
    const show = (prepared?: Prepared): void => {
      const changes = this.refresh(ids, prepared)
      if (!local) this.history.noteChangedByOthers(ids, this.get)
      this.announce(changes, local)
      this.readMeta()
      this.events.emit('transaction', transaction, changes)
    }
    this.pace.follow(show, ids, local)
  }

  private readMeta(): void {
    const title = this.doc.getMap('meta').get('title')
    this.titleAtom.set(typeof title === 'string' ? title.slice(0, LIMITS.titleLength) : '')
    if (hasLaterFormat(this.doc)) this.restrict('outdated', true)
    const named = this.doc.getMap('facilitators')
    const isOutsider = !this.isOwner && !named.has(this.author().device)
    const isGuest = isOutsider && named.has('running')
    this.hideCovered(isOutsider && (isGuest || !this.peeks))
    // Undo would reach other people's work.
    if (isGuest && !this.isGuest.get()) this.history.clear()
    this.isGuest.set(isGuest)
  }
}
