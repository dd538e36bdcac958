import { Alarm, type Clock } from '../../../../signaling/platform/clock'

/** Work that is asked for often, and must never run twice at once. */
export class Errand {
  private readonly due: Alarm
  private isRunning = false
  private isOwed = false
  private isStopped = false

  constructor(
    clock: Clock,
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

  stop(): void {
    this.isStopped = true
    this.due.clear()
  }
}
