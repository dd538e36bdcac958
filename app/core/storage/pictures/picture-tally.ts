import type { Unsubscribe } from 'nanoevents'
import { atom } from 'nanostores'
import type { Board } from '../../board/board'
import { blobsOf } from '../../board/shape'

/** Which of the pictures that a board shows are not on this device. Pictures travel apart from their shapes. */
export class PictureTally {
  /** Those that were looked for and not found. */
  readonly missing = atom<ReadonlySet<string>>(new Set())
  /** Every one has been looked for and found. */
  readonly isComplete = atom(true)
  /** How many shapes show each. */
  private readonly uses = new Map<string, number>()
  private readonly unchecked = new Set<string>()

  constructor(private readonly has: (hash: string) => Promise<boolean>) {}

  follow(board: Pick<Board, 'all' | 'onChange'>): Unsubscribe {
    for (const hash of board.all().flatMap(blobsOf)) this.count(hash, 1)
    return board.onChange((changes) => {
      for (const { after } of changes) for (const hash of blobsOf(after)) this.count(hash, 1)
      for (const { before } of changes) for (const hash of blobsOf(before)) this.count(hash, -1)
    })
  }

  shown(): string[] {
    return [...this.uses.keys()]
  }

  /** Looks for all of them again, for when the store may have changed behind this tab's back. */
  recheck(): void {
    for (const hash of this.uses.keys()) void this.check(hash)
  }

  noteFound(hash: string): void {
    this.settle(hash, false)
  }

  private count(hash: string, step: 1 | -1): void {
    const before = this.uses.get(hash) ?? 0
    this.uses.set(hash, before + step)
    if (before === 0) void this.check(hash)
    if (before + step > 0) return
    this.uses.delete(hash)
    this.settle(hash, false)
  }

  private async check(hash: string): Promise<void> {
    this.unchecked.add(hash)
    this.isComplete.set(false)
    const isHere = await this.has(hash)
    if (this.unchecked.has(hash)) this.settle(hash, !isHere)
  }

  private settle(hash: string, isMissing: boolean): void {
    this.unchecked.delete(hash)
    if (this.missing.get().has(hash) !== isMissing) {
      const missing = new Set(this.missing.get())
      missing[isMissing ? 'add' : 'delete'](hash)
      this.missing.set(missing)
    }
    this.isComplete.set(this.unchecked.size + this.missing.get().size === 0)
  }
}
