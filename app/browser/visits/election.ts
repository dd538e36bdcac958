import { Alarm, type Clock } from '../../../signaling/platform/clock'

/** How often the leader says that it is there. */
export const BEAT_MILLISECONDS = 4000
/** A tab that has said nothing for this long has crashed or is frozen. */
export const SILENCE_MILLISECONDS = 15_000
const CLAIM_MILLISECONDS = 300

export interface Ballot {
  readonly type: 'claim' | 'leading' | 'resigned'
  readonly tab: string
}

/**
 * Picks one of a browser's tabs by messages alone, since plain http has no `navigator.locks`. Two can lead for a
 * moment, as when a frozen one wakes. The one with the lower name then stays.
 */
export class Election {
  private state: 'out' | 'following' | 'claiming' | 'leading' = 'out'
  private readonly alarm: Alarm

  constructor(
    private readonly tab: string,
    clock: Clock,
    private readonly post: (ballot: Ballot) => void,
    private readonly onLeading: (isLeading: boolean) => void,
  ) {
    this.alarm = new Alarm(clock, () => (this.state === 'claiming' ? this.lead() : this.claim()))
  }

  enter(): void {
    if (this.state === 'out') this.claim()
  }

  leave(): void {
    const wasLeading = this.state === 'leading'
    this.follow()
    this.state = 'out'
    this.alarm.clear()
    if (wasLeading) this.say('resigned')
  }

  /** The leader calls this every `BEAT_MILLISECONDS`. */
  beat(): void {
    if (this.state === 'leading') this.say('leading')
  }

  /** Stops leading, and stands again if no other tab takes over. */
  follow(): void {
    if (this.state === 'leading') this.onLeading(false)
    this.state = 'following'
    this.alarm.set(SILENCE_MILLISECONDS)
  }

  hear({ type, tab }: Ballot): void {
    const { state } = this
    if (state === 'out') return
    if (state === 'leading') return type === 'leading' && tab < this.tab ? this.follow() : this.beat()
    if (type === 'resigned') this.claim()
    else if (type === 'leading' || (state === 'claiming' && tab < this.tab)) this.follow()
  }

  private claim(): void {
    this.state = 'claiming'
    this.alarm.set(CLAIM_MILLISECONDS)
    this.say('claim')
  }

  private lead(): void {
    this.state = 'leading'
    this.onLeading(true)
    this.beat()
  }

  private say(type: Ballot['type']): void {
    this.post({ type, tab: this.tab })
  }
}
