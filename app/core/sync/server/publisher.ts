import { mergeUpdates } from 'yjs'
import { Alarm, type Clock } from '../../../../signaling/platform/clock'
import { Allowance } from '../../../../signaling/protocol/allowance'
import { LIMITS } from '../../../../signaling/protocol/limits'
import { withoutKey } from '../../access/envelope-layout'
import type { Roster } from '../peers/roster'
import type { Relay } from './relay'
import type { Replica } from '../repair/replica'

/** In a hall each member may publish this often, divided by the number of members. More is merged, and waits. */
const HALL_CHANGES_PER_SECOND = 200
const HALL_BURST = 2

/** Sends an editor's own changes: once to each linked peer, and to the relay log if anyone reads it. */
export class Publisher {
  /** Whether changes go to the relay log. While the server is away the last known answer stands. */
  private logHasReaders = false
  private readonly waiting: Uint8Array[] = []
  private readonly turns: Allowance
  private readonly due: Alarm

  constructor(
    private readonly replica: Replica,
    private readonly relay: Relay,
    private readonly roster: Pick<Roster, 'all' | 'isHall'>,
    clock: Clock,
  ) {
    const rate = {
      burst: HALL_BURST,
      get perSecond(): number {
        return HALL_CHANGES_PER_SECOND / (roster.all().length + 1)
      },
    }
    this.turns = new Allowance(rate, clock)
    this.due = new Alarm(clock, () => this.flush())
  }

  publish(update: Uint8Array, isJoined: boolean): void {
    if (isJoined) this.countReaders()
    this.waiting.push(update)
    if (!this.roster.isHall) return this.flush()
    if (this.waiting.length > 1) return
    const wait = this.turns.owe(1)
    if (wait > 0) this.due.set(wait)
    else this.flush()
  }

  /** Sends what is waiting for its turn. */
  flush(): void {
    this.due.clear()
    const [updates, peers] = [this.waiting.splice(0), this.roster.all()]
    if (updates.length === 0) return
    if (peers.length === 0 && !this.logHasReaders) return
    const envelope = this.replica.seal({ kind: 'change', update: mergeUpdates(updates) })
    const fitsLog = envelope.length <= LIMITS.entryBytes
    const short = withoutKey(envelope)
    for (const peer of peers.filter(({ path }) => path === 'direct' || !fitsLog))
      peer.send(
        peer.member.role === 'viewer'
          ? { type: 'envelope', data: envelope }
          : { type: 'change', data: short },
      )
    if (fitsLog && this.logHasReaders) this.relay.publish(envelope)
  }

  countReaders(): void {
    this.logHasReaders = this.roster.all().some((peer) => peer.path === 'relay')
  }
}
