import type { Clock } from '../../../../signaling/platform/clock'
import type { Keeper } from './keeper'
import type { Keeping } from './keeping'

const STAMP_MILLISECONDS = 5 * 60_000

/**
 * Whether this device has reason to think that it has everyone's changes, and the record of when it last had.
 * A copy that this device has itself given to a restarted server, or to a newcomer, is no such reason.
 */
export class InStep {
  isInStep = false
  private stampedAt = -Infinity
  /** The copy that the record names, or is about to. */
  private copy: string | null = null
  private isTaken = false

  constructor(
    private readonly keeping: Keeping,
    private readonly keeper: Keeper,
    private readonly clock: Clock,
  ) {}

  /**
   * `isCaughtUp` says that it has all that is on offer, `hasCompany` that another device with the board is here, and
   * `hasWitness` that such a device came with the board.
   */
  update(isCaughtUp: boolean, hasCompany: boolean, hasWitness: boolean): void {
    if (!isCaughtUp) return
    const { copy, terms } = this.keeper
    const { heldCopy, isUntaken } = this.keeping.stored.record.get()
    const isShared = this.keeping.isShared.get()
    const isCopyCurrent = !!copy && (copy === heldCopy || !!terms?.isFromOthers || this.keeper.hasReadOthers)
    this.isInStep ||= !isShared || !!isUntaken || hasWitness || isCopyCurrent
    if (!this.isInStep || !isShared) return
    const isTaken = this.isTaken || hasCompany || (!!copy && this.keeper.state.name !== 'sending')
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
  }
}
