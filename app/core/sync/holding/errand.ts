import { Alarm, type Clock } from '../../../../signaling/platform/clock'
import type { HoldProblem } from '../../../../signaling/protocol/holding'

const RETRY_MILLISECONDS = 4000
/** The pause after the server had no space. Sealing a board that large can freeze a tab for a second. */
const NO_SPACE_MILLISECONDS = 10 * 60_000

/** Work with the server that is asked for often, must never run twice at once, and is tried again if it fails. */
export class Errand {
  /** Set while the server has no space for this work. */
  noSpace: { readonly name: 'too-large' | 'full'; readonly until: number } | null = null
  private readonly due: Alarm
  private isRunning = false
  private isOwed = false
  private isStopped = false

  constructor(
    private readonly clock: Clock,
    private readonly work: () => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {
    this.due = new Alarm(clock, () => this.now())
  }

  /** Runs it at once, or as soon as the run that is under way has ended. */
  now(): void {
    this.due.clear()
    this.isOwed = this.isRunning
    if (this.isRunning || this.isStopped) return
    this.isRunning = true
    void this.work()
      .catch(this.onError)
      .finally(() => {
        this.isRunning = false
        if (this.isOwed) this.now()
      })
  }

  /** Runs it after a wait, unless it is due already. */
  ensure(milliseconds: number): void {
    if (!this.isStopped) this.due.ensure(milliseconds)
  }

  /** Starts the wait afresh. */
  set(milliseconds: number): void {
    this.due.clear()
    this.ensure(milliseconds)
  }

  failed(problem: HoldProblem): void {
    if (problem === 'too-large' || problem === 'full')
      this.noSpace = { name: problem, until: this.clock.now() + NO_SPACE_MILLISECONDS }
    this.set(RETRY_MILLISECONDS)
  }

  /** Whether it is too soon to offer again what there was no space for. If so, it is run again later. */
  mustRest(): boolean {
    const isTooSoon = !!this.noSpace && this.clock.now() < this.noSpace.until
    if (isTooSoon) this.ensure(RETRY_MILLISECONDS)
    return isTooSoon
  }

  stop(): void {
    this.isStopped = true
    this.due.clear()
  }
}
