import type { Reversal } from './document/journal'
import type { Shape } from './shape'

/** What one or more edits did, in the form that taking it back needs. */
export class Step {
  /** Oldest first. */
  readonly reversals: Reversal[] = []
  /** The shapes that it put on the board: made new, or brought back. */
  readonly added = new Map<string, 'new' | 'back'>()
  /** The shapes that it deleted, as they were stored, in case they are erased before it is undone. */
  readonly deleted = new Map<string, Shape>()
  /** Those of the added shapes that someone else has since changed. Undo leaves them whole. */
  readonly shared = new Set<string>()

  /** Someone else has since written to a shape that it deleted. */
  hasStaleShapes = false

  constructor(readonly mergeKey?: unknown) {}

  get isEmpty(): boolean {
    return this.reversals.length + this.added.size + this.deleted.size === 0
  }

  noteAdded(id: string, how: 'new' | 'back'): void {
    if (!this.deleted.delete(id)) this.added.set(id, how)
  }

  noteDeleted(shape: Shape): void {
    if (!this.added.delete(shape.id)) this.deleted.set(shape.id, shape)
  }

  /** Makes a later step part of this one. */
  absorb(later: Step): void {
    for (const reversal of later.reversals) this.reversals.push(reversal)
    for (const shape of later.deleted.values()) this.noteDeleted(shape)
    for (const [id, how] of later.added) this.noteAdded(id, how)
  }
}
