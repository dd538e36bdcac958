import type { ReadableAtom } from 'nanostores'
import type { Board } from '../../board/board'
import type { Shape } from '../../board/shape'

/** What a device remembers of being in step, in the board's record. */
interface StepRecord {
  readonly isUntaken?: boolean
  readonly inStepAt?: number
  readonly heldCopy?: string
}

/** A board's pictures on this device. No call rejects. */
export interface KeptPictures {
  readonly tally: { readonly missing: ReadableAtom<ReadonlySet<string>>; shown(): string[] }
  get(hash: string): Promise<Blob | undefined>
  put(hash: string, blob: Blob): Promise<void>
}

/** What holding needs of an open board. */
export interface Keeping {
  readonly isShared: ReadableAtom<boolean>
  /** Marks the board as shared. */
  mark(): void
  readonly board: Pick<Board, 'edit' | 'all' | 'showOverlay'>
  readonly stored: {
    readonly record: ReadableAtom<StepRecord>
    readonly blobs: KeptPictures
    readonly chores: { add(write: () => Promise<unknown>): Promise<void> }
    keepVersion(shapes: readonly Shape[], reason: 'automatic'): Promise<void>
    update(change: <Stored extends StepRecord>(record: Stored) => Stored): Promise<void>
  }
}
