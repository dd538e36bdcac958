import { Alarm } from '../../../../signaling/platform/clock'
import { LIMITS } from '../../../../signaling/protocol/limits'
import { pack } from '../../../../signaling/protocol/wire'
import type { Ports } from '../ports'
import { FRAME_BYTES, readFrame, singleFrame, type Frame, type Part } from './frame'
import { Incoming } from './incoming'
import { Outgoing } from './outgoing'
import type { Uplink } from './uplink'

/** How long an unfinished transfer that makes no progress is kept. After that, the digest exchange starts anew. */
const KEEP_MILLISECONDS = 5 * 60_000
/** How many finished messages are recognised, so that a late part of one does not start it again. */
const REMEMBERED = 16

export type Route = 'direct' | 'relay'

/** The peer that a pipe serves. */
export interface PipeEnd {
  /** Null while they cannot be reached. */
  route(): Route | null
  frame(data: Uint8Array, route: Route): void
  message(data: Uint8Array, route: Route): void
  /** More of a large message has arrived. */
  progress(): void
  /** The size of the largest message that is wanted just now. */
  maxBytes(): number
}

/**
 * Carries messages of any size to and from one member. The receiver's receipts pace the sender, so neither a data
 * channel nor the server ever has to buffer a board. A transfer outlasts its path and its connection, and goes on
 * from where it broke.
 */
export class Pipe {
  private end: PipeEnd | null = null
  private queue: Uint8Array[] = []
  private sending: Outgoing | null = null
  private arriving: Incoming | null = null
  private finished: number[] = []
  private readonly sendingExpiry: Alarm
  private readonly arrivingExpiry: Alarm

  constructor(
    private readonly uplinks: Readonly<Record<Route, Uplink>>,
    private readonly ports: Pick<Ports, 'clock' | 'random'>,
  ) {
    this.sendingExpiry = new Alarm(ports.clock, () => this.dropSending())
    this.arrivingExpiry = new Alarm(ports.clock, () => this.dropArriving())
  }

  get isAttached(): boolean {
    return this.end !== null
  }

  get isBusy(): boolean {
    return this.sending !== null
  }

  /** How much of the large message that is arriving is here, from 0 to 1. Null if there is none. */
  get arrivedShare(): number | null {
    return this.arriving && this.arriving.through / this.arriving.length
  }

  /** The memory that unfinished transfers take. */
  get heldBytes(): number {
    const sending = (this.sending?.data.length ?? 0) + this.queue.reduce((sum, { length }) => sum + length, 0)
    return sending + (this.arriving?.heldBytes ?? 0)
  }

  attach(end: PipeEnd): void {
    this.end = end
  }

  /** Pauses until the member is back. Messages that have not begun are left to the digest exchange. */
  detach(): void {
    this.end = null
    this.queue = []
    this.resume()
  }

  close(): void {
    this.dropSending()
    this.dropArriving()
  }

  /** A small message goes at once by the given route, ahead of any large one. A large one goes by the best. */
  send(data: Uint8Array, route: Route): void {
    if (data.length <= FRAME_BYTES) return this.end?.frame(singleFrame(data), route)
    if (this.sending && this.heldBytes + data.length > LIMITS.transferBytes) return
    this.queue.push(data)
    if (!this.sending) this.startNext()
  }

  /** Goes on from the last part that is known to have arrived. It is for whenever the path may have lost some. */
  resume(): void {
    const route = this.end?.route()
    this.sending?.goBy(
      route ? { uplink: this.uplinks[route], send: (part) => this.write(part, route) } : null,
    )
  }

  /** False for bytes that are not a frame. */
  receive(data: Uint8Array, route: Route): boolean {
    const frame = readFrame(data)
    const { sending } = this
    if (frame?.kind === 'whole') this.end?.message(frame.data, route)
    else if (frame?.kind === 'part') this.collect(frame, route)
    else if (frame && frame.id === sending?.id) {
      if (frame.kind === 'got' && sending.acknowledged(frame)) this.sendingExpiry.set(KEEP_MILLISECONDS)
      if (frame.kind === 'refused' || sending.remainingBytes <= 0) this.startNext()
    }
    return frame !== null
  }

  private write(frame: Frame, route: Route): void {
    this.end?.frame(pack(frame), route)
  }

  private startNext(): void {
    this.sending?.goBy(null)
    const { clock, random } = this.ports
    const data = this.queue.shift()
    this.sending = data
      ? new Outgoing(
          random(4).reduce((id, byte) => id * 256 + byte),
          data,
          clock,
        )
      : null
    if (data) this.sendingExpiry.set(KEEP_MILLISECONDS)
    else this.sendingExpiry.clear()
    this.resume()
  }

  private dropSending(): void {
    this.queue = []
    this.startNext()
  }

  /** Forgets the message that is arriving, for when its sender has given it up. */
  dropArriving(): void {
    this.arriving = null
    this.arrivingExpiry.clear()
  }

  private collect(part: Part, route: Route): void {
    const { id, at, of, from } = part
    if (this.finished.includes(id)) return this.write({ kind: 'got', id, at, through: of }, route)
    // A sender that goes on from bytes that are no longer here is refused, and will be asked again.
    const isWanted = from === 0 && of <= (this.end?.maxBytes() ?? 0)
    const arriving = this.arriving?.id === id ? this.arriving : isWanted ? new Incoming(id, of) : null
    const before = arriving?.through ?? 0
    if (!arriving?.add(part)) return this.write({ kind: 'refused', id }, route)
    this.arriving = arriving
    this.write({ kind: 'got', id, at, through: arriving.through }, route)
    const whole = arriving.whole()
    if (whole) {
      this.finished = [...this.finished, id].slice(-REMEMBERED)
      this.dropArriving()
      this.end?.message(whole, route)
    } else if (arriving.through > before) {
      this.arrivingExpiry.set(KEEP_MILLISECONDS)
      this.end?.progress()
    } else this.arrivingExpiry.ensure(KEEP_MILLISECONDS)
  }
}
