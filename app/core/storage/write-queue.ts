import { atom, type ReadableAtom } from 'nanostores'
import { Alarm, type Clock } from '../../../signaling/platform/clock'
import { causeOf, type Cause } from './failure'

const RETRY_MILLISECONDS = 2000

export type SaveState =
  | { readonly name: 'saved' }
  | { readonly name: 'saving' }
  | { readonly name: 'failed'; readonly cause: Cause }

/** A write must be safe to run again. */
export type Write<Connection> = (connection: Connection) => Promise<unknown>

const SAVED: SaveState = { name: 'saved' }
const SAVING: SaveState = { name: 'saving' }

/** Runs writes, and keeps those that fail until they succeed. It is `saved` only when none is left. */
export class WriteQueue<Connection> {
  readonly state: ReadableAtom<SaveState>
  private readonly stateAtom = atom<SaveState>(SAVED)
  private readonly waiting = new Set<Write<Connection>>()
  private readonly failed = new Map<Write<Connection>, Cause>()
  private readonly retry: Alarm
  private readonly running = new Set<Promise<void>>()
  private isStopped = false

  constructor(
    private readonly connect: () => Promise<Connection>,
    clock: Clock,
    /** Told when a write fails for a reason that a new connection might cure. */
    private readonly distrust?: (connection: Connection) => void,
  ) {
    this.state = this.stateAtom
    this.retry = new Alarm(clock, () => {
      for (const write of this.failed.keys()) void this.run(write)
    })
  }

  /** A write that is already due is not added twice. Resolves after one attempt, whatever came of it. */
  async add(write: Write<Connection>): Promise<void> {
    if (!this.failed.has(write)) await this.run(write)
  }

  /** Takes no more writes, and resolves when those under way have ended. */
  async stop(): Promise<void> {
    this.isStopped = true
    this.retry.clear()
    await Promise.all(this.running)
  }

  private async run(write: Write<Connection>): Promise<void> {
    if (this.isStopped || this.waiting.has(write)) return
    this.waiting.add(write)
    const attempt = this.attempt(write)
    this.running.add(attempt)
    this.report()
    await attempt
    this.running.delete(attempt)
    this.report()
  }

  private async attempt(write: Write<Connection>): Promise<void> {
    let connection: Connection | undefined
    try {
      connection = await this.connect().finally(() => this.waiting.delete(write))
      await write(connection)
      // It was not run for what came in during a retry.
      if (this.failed.delete(write)) void this.run(write)
    } catch (error) {
      const cause = causeOf(error)
      this.failed.set(write, cause)
      if (connection && cause !== 'full') this.distrust?.(connection)
      if (cause !== 'newer' && !this.isStopped) this.retry.ensure(RETRY_MILLISECONDS)
    }
  }

  private report(): void {
    const cause = [...this.failed.values()].at(-1)
    const shown = this.stateAtom.get()
    if (!cause) this.stateAtom.set(this.running.size > 0 ? SAVING : SAVED)
    else if (shown.name !== 'failed' || shown.cause !== cause) this.stateAtom.set({ name: 'failed', cause })
  }
}
