import type { Allowance } from '../../../../signaling/protocol/allowance'
import { Alarm } from '../../../../signaling/platform/clock'
import { backoff } from '../backoff'
import type { Link, LinkSignal, Ports } from '../ports'

const PATIENCE_MILLISECONDS = 1000
/** The wait once the two ends have found each other. It is long, because the link is then nearly sure to open. */
const HANDSHAKE_MILLISECONDS = 5000
const GIVE_UP_MILLISECONDS = 15_000
/** How long a newcomer's other links wait for its first. That one brings the board, and they would slow it. */
const HEAD_START_MILLISECONDS = 250
const PULSE_MILLISECONDS = 800
/** When a link counts as silent, and as dead. Own pulses are counted, so own sleep is not held against the peer. */
const SILENT_PULSES = 3
const DEAD_PULSES = 20

const [PING, PONG] = [1, 2]

/** `trying` is the short wait before the relay takes over; the last three say why it has. */
export type LinkState = 'trying' | 'open' | 'blocked' | 'stranded' | 'silent'

/** Whoever joined later makes the offer, since the other's tab may be hidden and its timers held back. */
export type Turn = 'offer now' | 'offer later' | 'answer'

/** Signals name their attempt, so that a late one cannot confuse the next. */
export interface Signal extends LinkSignal {
  readonly attempt: number
}

interface DirectLinkEvents {
  signal(signal: Signal): void
  changed(): void
  message(data: Uint8Array): void
}

/** Keeps trying for a direct link to one peer, and notices when it goes quiet. */
export class DirectLink {
  state: LinkState = 'trying'
  private current: { readonly attempt: number; readonly link: Link; isOpen: boolean } | null = null
  private isInitiator = false
  private failures = 0
  private silentPulses = 0
  private readonly patience: Alarm
  private readonly giveUp: Alarm
  private readonly retry: Alarm
  private readonly pulse: Alarm

  constructor(
    private readonly frames: Allowance,
    private readonly iceServers: () => readonly string[],
    private readonly ports: Ports,
    private readonly events: DirectLinkEvents,
  ) {
    this.patience = new Alarm(ports.clock, () => this.become('blocked'))
    this.giveUp = new Alarm(ports.clock, () => this.fail())
    this.retry = new Alarm(ports.clock, () => this.dial())
    this.pulse = new Alarm(ports.clock, () => this.beat())
  }

  get isEstablished(): boolean {
    return this.current?.isOpen ?? false
  }

  /** Starts a new attempt, unless the link works. */
  start(turn: Turn): void {
    this.isInitiator = turn !== 'answer'
    // A newcomer that is slow to start is waited for. It turns to the relay itself if it has to.
    this.allow(this.isInitiator ? HEAD_START_MILLISECONDS + PATIENCE_MILLISECONDS : HANDSHAKE_MILLISECONDS)
    if (turn === 'offer later') this.retry.set(HEAD_START_MILLISECONDS)
    else this.dial()
  }

  signal({ attempt, kind, data }: Signal): void {
    if (kind === 'offer' && !this.isInitiator && attempt !== this.current?.attempt) this.open(attempt)
    if (attempt !== this.current?.attempt) return
    if (kind === 'answer') this.allow(PATIENCE_MILLISECONDS)
    this.current.link.signal({ kind, data })
  }

  /** The other side has turned to the relay. */
  stopWaiting(): void {
    if (this.state === 'trying') this.become('blocked')
  }

  send(data: Uint8Array, isLossy = false): void {
    if (this.current?.isOpen) this.current.link[isLossy ? 'sendLossy' : 'send'](data)
  }

  close(): void {
    this.hangUp()
    this.patience.clear()
  }

  /** Restarts the wait for the link at each step, so that a slow device is not taken for a blocked network. */
  private allow(milliseconds: number): void {
    if (this.state === 'trying') this.patience.set(milliseconds)
  }

  private dial(): void {
    if (this.isInitiator && this.state !== 'open')
      this.open(new DataView(new Uint8Array(this.ports.random(4)).buffer).getUint32(0))
  }

  private hangUp(): void {
    const link = this.current?.link
    this.current = null
    for (const alarm of [this.giveUp, this.retry, this.pulse]) alarm.clear()
    link?.close()
  }

  private open(attempt: number): void {
    this.hangUp()
    const whileCurrent =
      <Arguments extends unknown[]>(run: (...values: Arguments) => void) =>
      (...values: Arguments): void => {
        if (this.current?.link === link) run(...values)
      }
    const link: Link | undefined = this.ports.openLink?.(this.isInitiator, this.iceServers(), {
      started: whileCurrent(() => this.allow(PATIENCE_MILLISECONDS)),
      reached: whileCurrent(() => this.allow(HANDSHAKE_MILLISECONDS)),
      stranded: whileCurrent(() => this.become('stranded')),
      signal: whileCurrent((signal) => {
        if (signal.kind !== 'candidate') this.allow(PATIENCE_MILLISECONDS)
        this.events.signal({ ...signal, attempt })
      }),
      opened: whileCurrent(() => this.opened()),
      message: whileCurrent((data) => this.receive(data)),
      closed: whileCurrent(() => this.fail()),
    })
    if (link) this.current = { attempt, link, isOpen: false }
    this.giveUp.set(GIVE_UP_MILLISECONDS)
    if (this.state === 'open') this.become('silent')
  }

  private opened(): void {
    if (!this.current || this.current.isOpen) return
    this.current.isOpen = true
    this.failures = this.silentPulses = 0
    this.giveUp.clear()
    this.pulse.set(PULSE_MILLISECONDS)
    this.become('open')
  }

  private fail(): void {
    this.hangUp()
    if (this.isInitiator) this.retry.set(backoff(++this.failures, this.ports.random))
    if (this.state === 'silent') this.events.changed()
    else if (this.state === 'open') this.become('silent')
    else if (this.state === 'trying') this.become('blocked')
  }

  private beat(): void {
    if (this.silentPulses >= DEAD_PULSES) return this.fail()
    this.pulse.set(PULSE_MILLISECONDS)
    if (this.silentPulses > 0) this.send(Uint8Array.of(PING))
    if (this.silentPulses++ > SILENT_PULSES) this.become('silent')
  }

  private receive(data: Uint8Array): void {
    if (!this.frames.take()) return this.fail()
    // A message can overtake the news that the link is open.
    this.opened()
    this.silentPulses = 0
    this.become('open')
    if (data.length === 1 && data[0] === PING) this.send(Uint8Array.of(PONG))
    else if (data.length !== 1 || data[0] !== PONG) this.events.message(data)
  }

  private become(state: LinkState): void {
    this.patience.clear()
    if (state === this.state) return
    this.state = state
    this.events.changed()
  }
}
