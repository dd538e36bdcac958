import type { ReadableAtom } from 'nanostores'
import type { Board } from '../../board/board'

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
  readonly board: Pick<Board, 'edit'>
  readonly stored: {
    readonly record: ReadableAtom<StepRecord>
    readonly blobs: KeptPictures
    readonly chores: { add(write: () => Promise<unknown>): Promise<void> }
    update(change: <Stored extends StepRecord>(record: Stored) => Stored): Promise<void>
  }
}
