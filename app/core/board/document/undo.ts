import * as Y from 'yjs'
import type { ShapeStore } from './shape-store'

const MAX_STEPS = 500
const MERGE_KEY = 'merge key'

type Step = Y.UndoManager['undoStack'][number]

/** Undo for one person's edits, which never takes a colleague's work with it. */
export class Undo {
  private readonly manager: Y.UndoManager
  /** The shapes that each step made and that nobody else has touched, and those that someone has. */
  private readonly made = new WeakMap<Step, { untouched: Set<string>; shared: Set<string> }>()
  private justMade: string[] = []
  private stepInHand: () => Step | undefined = () => undefined
  private lastMergeKey: unknown

  constructor(
    private readonly doc: Y.Doc,
    origin: unknown,
    store: ShapeStore,
  ) {
    this.manager = new Y.UndoManager(doc, {
      trackedOrigins: new Set([origin]),
      captureTimeout: Infinity,
      // Yjs would make a step of an edit that changed nothing, and forget what could be redone.
      captureTransaction: ({ changed }) => changed.size > 0,
      // Taking back the making of a shape would take with it whatever a colleague did to it since.
      deleteFilter: (item) => {
        const step = this.stepInHand()
        const shared = step && this.made.get(step)?.shared
        if (!shared?.size || !(item.parent instanceof Y.AbstractType)) return true
        return !shared.has(store.ownerOf(item.parent, item.parentSub) ?? '')
      },
    })
    this.manager.on('stack-item-added', ({ stackItem }) => this.record(stackItem))
    this.manager.on('stack-item-updated', ({ stackItem }) => this.record(stackItem))
  }

  get canUndo(): boolean {
    return this.manager.canUndo()
  }

  get canRedo(): boolean {
    return this.manager.canRedo()
  }

  /** Call before each edit. It joins the step before if both have the same key. */
  beginStep(mergeKey: unknown): void {
    if (mergeKey === undefined || mergeKey !== this.lastMergeKey) this.manager.stopCapturing()
    this.lastMergeKey = mergeKey
  }

  noteMade(ids: string[]): void {
    this.justMade = ids
  }

  noteChangedByOthers(ids: ReadonlySet<string>): void {
    for (const step of [...this.manager.undoStack, ...this.manager.redoStack]) {
      const made = this.made.get(step)
      if (!made) continue
      for (const id of ids.size < made.untouched.size ? ids : made.untouched) {
        if (ids.has(id) && made.untouched.delete(id)) made.shared.add(id)
      }
    }
  }

  undo(): void {
    this.pop(this.manager.undoStack, () => this.manager.undo())
  }

  redo(): void {
    this.pop(this.manager.redoStack, () => this.manager.redo())
  }

  /** Takes back the latest step if it has this key, and leaves nothing to redo. */
  discard(mergeKey: unknown): void {
    const latest = this.manager.undoStack.at(-1)
    if (!latest || latest.meta.get(MERGE_KEY) !== mergeKey) return
    const earlier = this.manager.undoStack.splice(0, this.manager.undoStack.length - 1)
    this.undo()
    this.manager.undoStack = earlier
    this.manager.clear(false, true)
  }

  clear(): void {
    this.manager.clear()
    this.dropContent(Y.createDeleteSetFromStructStore(this.doc.store))
  }

  /** The stored values that undo or redo could bring back. */
  restorable(): unknown[] {
    const values: unknown[] = []
    this.doc.transact((transaction) => {
      for (const step of [...this.manager.undoStack, ...this.manager.redoStack]) {
        Y.iterateDeletedStructs(transaction, step.deletions, (item) => {
          if (item instanceof Y.Item && item.parentSub !== null) values.push(item.content.getContent().at(-1))
        })
      }
    })
    return values
  }

  destroy(): void {
    this.manager.destroy()
  }

  private pop(stack: Step[], run: () => void): void {
    // Yjs pops steps until one has an effect, so the one in hand is the one just past the stack's end.
    const steps = [...stack]
    this.stepInHand = () => steps[stack.length]
    this.lastMergeKey = undefined
    run()
    this.stepInHand = () => undefined
  }

  private record(step: Step): void {
    const made = this.made.get(step) ?? { untouched: new Set(), shared: new Set() }
    for (const id of this.justMade) made.untouched.add(id)
    this.made.set(step, made)
    this.justMade = []
    step.meta.set(MERGE_KEY, this.lastMergeKey)
    if (this.manager.undoStack.length > MAX_STEPS) this.forgetOldest()
  }

  private forgetOldest(): void {
    const later = this.manager.undoStack.splice(1)
    const [oldest] = this.manager.undoStack
    this.manager.clear(true, false)
    this.manager.undoStack = later
    if (oldest) this.dropContent(oldest.deletions)
  }

  /** Yjs keeps what a step deleted, and would go on storing and sending it after the step is forgotten. */
  private dropContent(deletions: Step['deletions']): void {
    Y.tryGc(deletions, this.doc.store, this.doc.gcFilter)
  }
}
