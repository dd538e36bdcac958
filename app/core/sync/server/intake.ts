import { Alarm } from '../../../../signaling/platform/clock'
import { checkAhead } from '../../access/envelope'
import type { Access } from '../../access/keys'
import type { Ports } from '../ports'
import { entriesIn, type LogMessage } from './relay'

/** With more waiting than this, the other thread has stalled and is not waited for. */
const MAX_WAITING = 100
/** Each millisecond that a batch takes beyond these few earns a pause, so that a slow device has time to draw. */
const [QUICK_MILLISECONDS, REST_PER_MILLISECOND] = [4, 30]
const MAX_REST_MILLISECONDS = 250

/**
 * Takes in a hall's log in batches, and in order, once another thread has checked their signatures. Most of what a
 * change costs grows with the number of writers, and is paid only once for a batch.
 */
export class Intake {
  private waiting: LogMessage[] = []
  private isBusy = false
  private readonly rest: Alarm

  constructor(
    private readonly access: Access,
    private readonly ports: Pick<Ports, 'clock' | 'checkSignatures'>,
    private readonly deliver: (messages: readonly LogMessage[]) => void,
    private readonly onError: (error: unknown) => void,
  ) {
    this.rest = new Alarm(ports.clock, () => this.takeNext())
  }

  get holdsReplay(): boolean {
    return this.waiting.some(({ type }) => type === 'replay')
  }

  /** Only a hall has changes enough to be worth the thread and the wait. */
  receive(message: LogMessage, isHall: boolean): void {
    this.waiting.push(message)
    if (!isHall || this.waiting.length > MAX_WAITING) this.flush()
    else if (!this.isBusy) this.takeNext()
  }

  /** Delivers all that waits. Signatures that have not been checked yet are checked as their envelopes are opened. */
  flush(): void {
    const { waiting } = this
    this.waiting = []
    this.isBusy = false
    this.rest.clear()
    if (waiting.length > 0) this.deliver(waiting)
  }

  private takeNext(): void {
    const { waiting, access } = this
    const { length } = waiting
    const { checkSignatures } = this.ports
    this.isBusy = length > 0
    if (!this.isBusy) return
    const envelopes = waiting.flatMap(entriesIn).map(({ envelope }) => envelope)
    if (!checkSignatures || envelopes.length === 0) return this.deliverFirst(length)
    checkAhead(access, envelopes, checkSignatures)
      .finally(() => waiting === this.waiting && this.deliverFirst(length))
      .catch(this.onError)
  }

  private deliverFirst(count: number): void {
    const { clock } = this.ports
    const startedAt = clock.now()
    try {
      this.deliver(this.waiting.splice(0, count))
    } finally {
      const excess = Math.max(0, clock.now() - startedAt - QUICK_MILLISECONDS)
      this.rest.set(Math.min(MAX_REST_MILLISECONDS, excess * REST_PER_MILLISECOND))
    }
  }
}
