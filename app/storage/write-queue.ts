import { atom, type ReadableAtom } from 'nanostores'
import { Alarm, type Clock } from '../../signaling/protocol/clock'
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
  private running = 0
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

  stop(): void {
    this.isStopped = true
    this.retry.clear()
  }

  private async run(write: Write<Connection>): Promise<void> {
    if (this.isStopped || this.waiting.has(write)) return
    this.waiting.add(write)
    this.running++
    this.report()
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
    this.running--
    this.report()
  }

  private report(): void {
    const cause = [...this.failed.values()].at(-1)
    const shown = this.stateAtom.get()
    if (!cause) this.stateAtom.set(this.running > 0 ? SAVING : SAVED)
    else if (shown.name !== 'failed' || shown.cause !== cause) this.stateAtom.set({ name: 'failed', cause })
  }
}
