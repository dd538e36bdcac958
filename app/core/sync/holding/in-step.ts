import type { Clock } from '../../../../signaling/platform/clock'
import type { Keeper } from './keeper'
import type { Keeping } from './keeping'

const STAMP_MILLISECONDS = 5 * 60_000

/**
 * Whether this device has reason to think that it has everyone's changes, and the record of when it last had.
 * A copy that this device has itself given to a restarted server is no such reason, and nor is one that it gave to
 * a newcomer.
 */
export class InStep {
  isInStep = false
  private stampedAt = -Infinity
  /** The copy that the record names, or is about to. */
  private copy: string | null = null
  private isTaken = false
  private readonly newcomers = new Set<string>()

  constructor(
    private readonly keeping: Keeping,
    private readonly keeper: Keeper,
    private readonly clock: Clock,
  ) {}

  /** Hears of a device that came without the board, and so knows nothing of those who are away. */
  noteNewcomer(device: string): void {
    this.newcomers.add(device)
  }

  /** `isCaughtUp` says that it has all that is on offer. `company` is the other devices here that have the board. */
  update(isCaughtUp: boolean, company: readonly string[]): void {
    if (!isCaughtUp) return
    const hasWitness = company.some((device) => !this.newcomers.has(device))
    const { copy, terms } = this.keeper
    const { heldCopy, isUntaken } = this.keeping.stored.record.get()
    const isShared = this.keeping.isShared.get()
    const isCopyCurrent = !!copy && (copy === heldCopy || !!terms?.isFromOthers || this.keeper.hasReadOthers)
    this.isInStep ||= !isShared || !!isUntaken || hasWitness || isCopyCurrent
    if (!this.isInStep || !isShared) return
    const isTaken = this.isTaken || company.length > 0 || (!!copy && this.keeper.state.name !== 'sending')
    const isNews = isTaken !== this.isTaken || (!!copy && copy !== this.copy)
    this.isTaken = isTaken
    this.copy = copy ?? this.copy
    if (isNews || this.clock.now() - this.stampedAt > STAMP_MILLISECONDS) this.stamp()
  }

  /** Records that it is in step now, if it is. */
  stamp(): void {
    const { stored, isShared } = this.keeping
    if (!this.isInStep || !isShared.get()) return
    this.stampedAt = this.clock.now()
    const [inStepAt, { copy, isTaken }] = [Date.now(), this]
    void stored.chores.add(() =>
      stored.update((record) => ({
        ...record,
        inStepAt,
        ...(copy && { heldCopy: copy }),
        ...(isTaken && { isUntaken: false }),
      })),
    )
  }

  serverLost(): void {
    this.stamp()
    this.isInStep = false
    this.newcomers.clear()
  }
}
