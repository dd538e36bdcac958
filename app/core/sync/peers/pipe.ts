import { concatBytes } from '@noble/hashes/utils.js'
import * as v from 'valibot'
import { Alarm, type Clock } from '../../../../signaling/platform/clock'
import { LIMITS } from '../../../../signaling/protocol/limits'
import { bytes, count, pack, unpack } from '../../../../signaling/protocol/wire'

/** With its header, under the 16 KiB that every browser's data channels take. */
export const FRAME_BYTES = 16_000
/** What may be on its way at once, and so the most that a small message can queue behind. */
const WINDOW_BYTES = 32 * FRAME_BYTES
const RECEIPT_EVERY_BYTES = 8 * FRAME_BYTES
const STALL_MILLISECONDS = 15_000

/** A frame that starts with this byte is a whole message. */
const WHOLE = 0

const Frame = v.variant('kind', [
  v.object({
    kind: v.literal('part'),
    id: count,
    at: count,
    of: v.pipe(count, v.maxValue(LIMITS.transferBytes)),
    data: bytes(FRAME_BYTES),
  }),
  v.object({ kind: v.literal('got'), id: count, at: count }),
])
type Frame = v.InferOutput<typeof Frame>

export const singleFrame = (data: Uint8Array): Uint8Array => concatBytes(Uint8Array.of(WHOLE), data)

interface PipeEvents {
  frame(data: Uint8Array): void
  message(data: Uint8Array): void
  /** Part of a large message arrived. */
  progress(): void
  /** The size of the largest message that is wanted just now. */
  maxBytes(): number
}

/**
 * Carries messages of any size to one peer over one path. The receiver's receipts pace the sender, so neither
 * a data channel nor the server ever has to buffer a board. A transfer that breaks is dropped, and the digest
 * exchange asks again.
 */
export class Pipe {
  private readonly queue: Uint8Array[] = []
  private sending: { readonly id: number; readonly data: Uint8Array; sent: number; received: number } | null =
    null
  private arriving: { readonly id: number; readonly parts: Uint8Array[]; length: number } | null = null
  private lastId = 0
  private readonly stall: Alarm

  constructor(
    clock: Clock,
    private readonly events: PipeEvents,
  ) {
    this.stall = new Alarm(clock, () => this.stopSending())
  }

  /** A small message goes at once, ahead of any large one. */
  send(data: Uint8Array): void {
    if (data.length <= FRAME_BYTES) return this.events.frame(singleFrame(data))
    this.queue.push(data)
    this.pump()
  }

  get isBusy(): boolean {
    return this.sending !== null
  }

  /** False for bytes that are not a frame. */
  receive(data: Uint8Array): boolean {
    if (data[0] === WHOLE && data.length <= FRAME_BYTES + 1) {
      this.events.message(data.subarray(1))
      return true
    }
    const frame = unpack(Frame, data)
    if (frame?.kind === 'part') this.collect(frame)
    else if (frame && frame.id === this.sending?.id && frame.at > this.sending.received) {
      this.sending.received = frame.at
      if (frame.at >= this.sending.data.length) this.sending = null
      this.stall.clear()
      this.pump()
    }
    return frame !== null
  }

  reset(): void {
    this.arriving = null
    this.stopSending()
  }

  private stopSending(): void {
    this.queue.length = 0
    this.sending = null
    this.stall.clear()
  }

  private write(frame: Frame): void {
    this.events.frame(pack(frame))
  }

  private pump(): void {
    const next = this.sending ? undefined : this.queue.shift()
    if (next) this.sending = { id: ++this.lastId, data: next, sent: 0, received: 0 }
    const { sending } = this
    if (!sending) return
    this.stall.ensure(STALL_MILLISECONDS)
    const { id, data } = sending
    for (
      ;
      sending.sent < data.length && sending.sent - sending.received < WINDOW_BYTES;
      sending.sent += FRAME_BYTES
    ) {
      this.write({
        kind: 'part',
        id,
        at: sending.sent,
        of: data.length,
        data: data.subarray(sending.sent, sending.sent + FRAME_BYTES),
      })
    }
  }

  private collect({ id, at, of, data }: Extract<Frame, { kind: 'part' }>): void {
    if (of > this.events.maxBytes()) return
    if (at === 0) this.arriving = { id, parts: [], length: 0 }
    const { arriving } = this
    // Memory is taken as parts arrive, never on the strength of a claimed size.
    if (arriving?.id !== id || arriving.length !== at || data.length !== Math.min(FRAME_BYTES, of - at))
      return
    arriving.parts.push(data)
    arriving.length += data.length
    this.events.progress()
    if (arriving.length === of || arriving.length % RECEIPT_EVERY_BYTES === 0)
      this.write({ kind: 'got', id, at: arriving.length })
    if (arriving.length < of) return
    this.arriving = null
    const whole = new Uint8Array(of)
    arriving.parts.forEach((part, index) => whole.set(part, index * FRAME_BYTES))
    this.events.message(whole)
  }
}
