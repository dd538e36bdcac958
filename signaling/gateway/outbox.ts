import { BACKLOG_BYTES } from '../guard/limits'
import type { Socket } from './ports'

/** What may go unsent to a reader who is behind: presence, and what one member sends to another. */
export type Expendable = 'presence' | { readonly from: string }

/** Decides what a slow reader is still sent. */
export class Outbox {
  private sent = 0
  /** What each sender has added since the place in the stream that the reader has yet to reach. */
  private readonly shares = new Map<string, { readonly since: number; bytes: number }>()

  constructor(private readonly socket: Socket) {}

  get isOverflowing(): boolean {
    return this.socket.backlog() > BACKLOG_BYTES.total
  }

  send(data: Uint8Array, expendable?: Expendable): void {
    const backlog = this.socket.backlog()
    if (backlog < BACKLOG_BYTES.presence) {
      if (this.shares.size > 0) this.shares.clear()
    } else if (expendable === 'presence') return
    else if (expendable && !this.takeShare(expendable.from, data.length, backlog)) return
    this.socket.send(data)
    this.sent += Math.max(data.length, this.socket.backlog() - backlog)
  }

  /** Whether a sender may queue more for this reader. Without shares, it could get the reader closed as too slow. */
  private takeShare(from: string, bytes: number, backlog: number): boolean {
    if (backlog > BACKLOG_BYTES.total * 0.75) return false
    const read = this.sent - backlog
    for (const [sender, { since }] of this.shares) if (since < read) this.shares.delete(sender)
    const share = this.shares.get(from) ?? { since: this.sent, bytes: 0 }
    this.shares.set(from, share)
    share.bytes += bytes
    return share.bytes <= BACKLOG_BYTES.perSender
  }
}
