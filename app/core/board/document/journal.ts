import { equalityDeep } from 'lib0/function'
import type * as Y from 'yjs'

/** Takes back one write. `shape` is null for a write that belongs to no shape. */
export interface Reversal {
  readonly shape: string | null
  run(): void
}

/** Notes how to take back each write, for undo. What a reversal writes is noted in turn, for redo. */
export class Journal {
  private reversals: Reversal[] = []
  /** The shapes that have been written since `take`. */
  readonly shapes = new Set<string>()
  /** The shapes that have lost letters or entries since `take`. */
  readonly shortened = new Set<string>()

  /** Whether a shape has been written since `take`. */
  has(shape: string): boolean {
    return this.shapes.has(shape)
  }

  record(shape: string | null, run: () => void): void {
    if (shape !== null) this.shapes.add(shape)
    this.reversals.push({ shape, run })
  }

  /** Sets an entry, or deletes it for undefined. Undo leaves it alone once someone else has changed it. */
  set(shape: string | null, map: Y.Map<unknown>, key: string, value: unknown): void {
    const before = map.get(key)
    if (before === value) return
    if (value === undefined) map.delete(key)
    else map.set(key, value)
    if (value === undefined && shape !== null) this.shortened.add(shape)
    this.record(shape, () => equalityDeep(map.get(key), value) && this.set(shape, map, key, before))
  }

  /** Gives what has been noted, oldest first, and starts afresh. */
  take(): Reversal[] {
    const { reversals } = this
    this.reversals = []
    this.shapes.clear()
    this.shortened.clear()
    return reversals
  }
}
