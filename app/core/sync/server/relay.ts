import { Alarm, type Clock } from '../../../../signaling/platform/clock'
import type { ClientMessage } from '../../../../signaling/protocol/client-messages'
import type { Cursor, Entry, Of, ServerMessage } from '../../../../signaling/protocol/messages'

/** How many operations are kept for resending. Older ones reach peers through the digest exchange instead. */
const MAX_UNACKNOWLEDGED = 256
const ACK_MILLISECONDS = 1000

export type LogMessage = Of<ServerMessage, 'entries' | 'ack' | 'replay'>

export function entriesIn(message: LogMessage): Entry[] {
  if (message.type === 'ack') return []
  if (message.type === 'replay') return message.entries
  return message.envelopes.map((envelope, index) => ({ sequence: message.first + index, envelope }))
}

export interface Receipt {
  readonly operation: number
  readonly sequence: number
}

/** This member's side of the room's log: what it has yet to get in, and how far it has read. */
export class Relay {
  lastReceipt: Receipt | null = null
  private position: Cursor | null = null
  /** Sequences seen beyond a gap. */
  private readonly ahead = new Set<number>()
  private isAwaitingReplay = false
  private readonly unacknowledged = new Map<number, Uint8Array>()
  private lastOperation = 0
  private readonly ackDue: Alarm

  constructor(
    private readonly send: (message: ClientMessage) => void,
    private readonly admit: (envelopes: readonly Uint8Array[]) => void,
    clock: Clock,
    onUnanswered: () => void,
  ) {
    this.ackDue = new Alarm(clock, onUnanswered)
  }

  get cursor(): Cursor | null {
    return this.position
  }

  publish(envelope: Uint8Array): void {
    const operation = ++this.lastOperation
    this.unacknowledged.set(operation, envelope)
    this.unacknowledged.delete(operation - MAX_UNACKNOWLEDGED)
    this.ackDue.ensure(ACK_MILLISECONDS)
    this.send({ type: 'publish', operation, envelope })
  }

  /** Sends again all that an expired lease or a lost socket may have swallowed. */
  resend(): void {
    for (const [operation, envelope] of this.unacknowledged)
      this.send({ type: 'publish', operation, envelope })
  }

  /** Reading starts over in a new epoch, where the old cursor means nothing. The welcome's replay is to follow. */
  welcomed(epoch: string): void {
    if (this.position?.epoch !== epoch) this.position = { epoch, sequence: 0 }
    this.ahead.clear()
  }

  /** Repeats an open request for a replay, which an expired lease may have had refused. */
  askAgain(): void {
    if (this.isAwaitingReplay && this.position) this.send({ type: 'replay', cursor: this.position })
  }

  receive(messages: readonly LogMessage[]): void {
    const news = messages.flatMap((message) =>
      entriesIn(message).filter(({ sequence }) => message.type === 'replay' || !this.has(sequence)),
    )
    // Updates merge in any order, so one beyond a gap need not wait.
    this.admit(news.map(({ envelope }) => envelope))
    for (const message of messages) this.note(message)
  }

  stop(): void {
    this.ackDue.clear()
  }

  private has(sequence: number): boolean {
    return sequence <= (this.position?.sequence ?? 0) || this.ahead.has(sequence)
  }

  private note(message: LogMessage): void {
    if (message.type === 'replay') {
      this.isAwaitingReplay = false
      return this.advance(message.through)
    }
    if (message.type === 'ack') {
      this.unacknowledged.delete(message.operation)
      this.ackDue.clear()
      this.lastReceipt = { operation: message.operation, sequence: message.sequence }
    }
    const news = (message.type === 'ack' ? [message] : entriesIn(message)).filter(
      ({ sequence }) => !this.has(sequence),
    )
    for (const { sequence } of news) this.ahead.add(sequence)
    if (news.length > 0) this.advance(0)
  }

  private advance(through: number): void {
    if (!this.position) return
    let sequence = Math.max(this.position.sequence, through)
    while (this.ahead.has(sequence + 1)) sequence++
    for (const seen of this.ahead) if (seen <= sequence) this.ahead.delete(seen)
    this.position = { epoch: this.position.epoch, sequence }
    if (this.ahead.size === 0 || this.isAwaitingReplay) return
    this.isAwaitingReplay = true
    this.askAgain()
  }
}
