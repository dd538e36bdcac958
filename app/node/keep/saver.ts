import { setTimeout as pause } from 'node:timers/promises'

/** The rest after a write. It doubles while writes keep coming, so that typing does not wear out the disk. */
const REST_MILLISECONDS = { least: 20, most: 1000 }
/** A large file is written for at most a quarter of the time. */
const REST_PER_WORK = 3

/** Brings a file up to date, once for all who ask at about the same time. */
export class Saver {
  /** The latest try failed. */
  hasFailed = false
  private next?: Promise<void>
  private latest: Promise<void> = Promise.resolve()
  private rest = REST_MILLISECONDS.least
  private restUntil = 0

  /** `write` resolves with false if there was nothing to write. */
  constructor(private readonly write: () => Promise<boolean>) {}

  /** Resolves when all that happened before this call is on disk. */
  save(): Promise<void> {
    return (this.next ??= this.latest = this.settled().then(() => this.run()))
  }

  /** Resolves when the saves that were asked for have ended, well or badly. */
  settled(): Promise<void> {
    return this.latest.catch(() => {})
  }

  private async run(): Promise<void> {
    const { least, most } = REST_MILLISECONDS
    const idle = performance.now() - this.restUntil
    await pause(Math.max(0, -idle))
    this.next = undefined
    const start = performance.now()
    try {
      const hasWritten = await this.write()
      this.hasFailed = false
      if (!hasWritten) return
    } catch (error) {
      this.hasFailed = true
      this.restUntil = performance.now() + most
      throw error
    }
    const now = performance.now()
    this.rest = idle > most ? least : Math.min(most, this.rest * 2)
    this.restUntil = now + Math.max(this.rest, (now - start) * REST_PER_WORK)
  }
}
