import { Alarm, type Clock } from '../../../../signaling/platform/clock'
import { FRAME_BYTES, MAX_WINDOW_FRAMES, type Part, type PartReceipt } from './frame'
import { SendWindow } from './send-window'
import type { Transfer, Uplink } from './uplink'

const FIRST_WINDOW_FRAMES = 8
/** After this long without a receipt, what is on its way is sent again. */
const STALL_MILLISECONDS = 15_000
/** No idle line takes longer there and back. A slower first receipt has waited in a queue. */
const MAX_ROUND_TRIP_MILLISECONDS = 750

/** The way that parts go just now. */
export interface Way {
  readonly uplink: Uplink
  send(part: Part): void
}

/** One large message on its way to a peer. It can pause, and go on by any way from the last part that arrived. */
export class Outgoing implements Transfer {
  private way: Way | null = null
  private sent = 0
  private received = 0
  /** The parts without a receipt, by where they start. */
  private readonly underWay = new Map<number, { readonly serial: number; readonly sentAt: number }>()
  private readonly window = new SendWindow(FIRST_WINDOW_FRAMES, MAX_WINDOW_FRAMES)
  private fastest = MAX_ROUND_TRIP_MILLISECONDS
  private readonly stall: Alarm

  constructor(
    readonly id: number,
    readonly data: Uint8Array,
    private readonly clock: Clock,
  ) {
    this.stall = new Alarm(clock, () => this.goBy(this.way))
  }

  get remainingBytes(): number {
    return this.data.length - this.received
  }

  get canSend(): boolean {
    return this.sent < this.data.length && this.sent - this.received < this.window.frames * FRAME_BYTES
  }

  /** Starts, or goes on after parts may have been lost. With no way, it pauses. */
  goBy(way: Way | null): void {
    this.way?.uplink.remove(this)
    this.way = way
    if (this.sent > 0) this.window.collapse()
    this.sent = this.received
    this.fastest = MAX_ROUND_TRIP_MILLISECONDS
    this.underWay.clear()
    this.stall.clear()
    way?.uplink.add(this)
  }

  sendFrame(serial: number): void {
    const { id, data, sent: at, received: from } = this
    this.sent += FRAME_BYTES
    this.underWay.set(at, { serial, sentAt: this.clock.now() })
    this.stall.ensure(STALL_MILLISECONDS)
    this.way?.send({ kind: 'part', id, from, at, of: data.length, data: data.subarray(at, at + FRAME_BYTES) })
  }

  /** Whether the receipt shows that more has arrived. */
  acknowledged({ at, through }: PartReceipt): boolean {
    const part = this.underWay.get(at)
    if (part && this.way) {
      const roundTrip = this.clock.now() - part.sentAt
      this.fastest = Math.min(this.fastest, roundTrip)
      this.window.acknowledged(this.way.uplink.acknowledged(part.serial, roundTrip - this.fastest))
      this.underWay.delete(at)
    }
    const isProgress = through > this.received
    if (isProgress) this.stall.clear()
    this.received = Math.max(this.received, through)
    this.sent = Math.max(this.sent, this.received)
    if (this.sent > this.received) this.stall.ensure(STALL_MILLISECONDS)
    this.way?.uplink.pump()
    return isProgress
  }
}
