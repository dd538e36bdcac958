import type { Holder } from '../guard/memory-budget'
import type { Cursor, Entry, Replay } from '../protocol/messages'
import type { GatewaySettings } from './ports'

/** More than any client keeps unacknowledged, so a resend always gets its first answer. */
const REMEMBERED_OPERATIONS = 4096
/** What an entry or a remembered operation costs beside its content. */
const OVERHEAD_BYTES = 160

/** Bytes that are safe to keep. A view keeps its whole buffer alive, so a small part of one is copied. */
const detached = (view: Uint8Array): Uint8Array =>
  view.buffer.byteLength - view.length < OVERHEAD_BYTES / 2 ? view : new Uint8Array(view)

/** A room's envelopes in the order that they were accepted. The server cannot open them. */
export class RelayLog implements Holder {
  private head = 0
  private readonly entries: Entry[] = []
  private entryBytes = 0
  private readonly sequences = new Map<string, number>()

  constructor(
    readonly epoch: string,
    private readonly window: GatewaySettings['logWindow'],
  ) {}

  get lastSequence(): number {
    return this.head
  }

  get bytes(): number {
    return this.entryBytes
  }

  get heldBytes(): number {
    return this.bytes + (this.entries.length + this.sequences.size) * OVERHEAD_BYTES
  }

  /** Empties the log to free memory. Members then catch up from each other. */
  shed(): void {
    this.entries.length = this.entryBytes = 0
    this.sequences.clear()
  }

  /** The sequence of an operation, and whether this is the first time that it is seen. */
  append(sender: string, operation: number, envelope: Uint8Array): { sequence: number; isNew: boolean } {
    const id = `${sender}:${operation}`
    const known = this.sequences.get(id)
    if (known !== undefined) return { sequence: known, isNew: false }
    const sequence = ++this.head
    this.sequences.set(id, sequence)
    if (this.sequences.size > REMEMBERED_OPERATIONS)
      this.sequences.delete(this.sequences.keys().next().value ?? '')
    this.entries.push({ sequence, envelope: detached(envelope) })
    this.entryBytes += envelope.length
    this.trim()
    return { sequence, isNew: true }
  }

  /** The entries after a cursor, as far as the window has them. The held copy or a peer has any before. */
  replay(cursor: Cursor | null): Replay {
    const trimmed = this.head - this.entries.length
    const after = cursor?.epoch === this.epoch && cursor.sequence <= this.head ? cursor.sequence : 0
    return { entries: this.entries.slice(Math.max(0, after - trimmed)), through: this.head }
  }

  private trim(): void {
    while (this.entries.length > this.window.entries || this.entryBytes > this.window.bytes)
      this.entryBytes -= this.entries.shift()?.envelope.length ?? 0
  }
}
