import type { Holder } from '../guard/memory-budget'
import { LIMITS } from '../protocol/limits'
import type { Cursor, Entry, Replay, Shortfall } from '../protocol/messages'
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
  private snapshot: Entry | null = null
  /** The devices that found the board too large for a snapshot. */
  private readonly outgrownAt = new Set<string>()
  private readonly sequences = new Map<string, number>()

  constructor(
    readonly epoch: string,
    private readonly window: GatewaySettings['logWindow'],
    private readonly lingers: boolean,
  ) {}

  get lastSequence(): number {
    return this.head
  }

  get bytes(): number {
    return this.entryBytes + (this.snapshot?.envelope.length ?? 0)
  }

  get heldBytes(): number {
    return this.bytes + (this.entries.length + this.sequences.size) * OVERHEAD_BYTES
  }

  /** Empties the log to free memory. Members then catch up from each other. */
  shed(): void {
    this.entries.length = this.entryBytes = 0
    this.snapshot = null
    this.sequences.clear()
  }

  /** The log is over its budget, and trimming it would drop entries that no snapshot covers. */
  get wantsSnapshot(): boolean {
    return this.exceeds(1)
  }

  /** Whether the log is known to lack part of the board: entries went that no snapshot covers, or none fits. */
  shortfallFor(subject: string): Shortfall {
    if (this.outgrownAt.has(subject)) return 'held-here'
    const hasHole = this.head - this.entries.length > (this.snapshot?.sequence ?? 0)
    return hasHole || this.outgrownAt.size > 0 ? 'held-elsewhere' : 'none'
  }

  /** Notes a board too large for a snapshot. Only such a device can undo that: another may just lack the large part. */
  noteOutgrown(subject: string): void {
    if (this.outgrownAt.size < LIMITS.members) this.outgrownAt.add(subject)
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

  /** False for a snapshot from another epoch, from the future, or older than the one that is held. */
  store({ epoch, sequence }: Cursor, envelope: Uint8Array, subject: string): boolean {
    if (epoch !== this.epoch || sequence > this.head || sequence < (this.snapshot?.sequence ?? 0))
      return false
    if (this.outgrownAt.has(subject)) this.outgrownAt.clear()
    this.snapshot = { sequence, envelope: detached(envelope) }
    this.trim()
    return true
  }

  /** The entries after a cursor inside the window; for any other, the snapshot and the entries after that. */
  replay(cursor: Cursor | null): Replay {
    const trimmed = this.head - this.entries.length
    const isInside =
      cursor?.epoch === this.epoch && cursor.sequence >= trimmed && cursor.sequence <= this.head
    const after = isInside ? cursor.sequence : (this.snapshot?.sequence ?? 0)
    // In a lingering room a snapshot may be the only copy of work that never went through the log.
    const mayHoldNews = this.lingers && (this.snapshot?.sequence ?? -1) >= after
    return {
      snapshot: isInside && !mayHoldNews ? null : (this.snapshot?.envelope ?? null),
      entries: this.entries.slice(Math.max(0, after - trimmed)),
      through: this.head,
    }
  }

  private exceeds(budgets: number): boolean {
    return (
      this.entries.length > this.window.entries * budgets || this.entryBytes > this.window.bytes * budgets
    )
  }

  private trim(): void {
    for (let oldest = this.entries[0]; oldest; oldest = this.entries[0]) {
      // At twice the budget entries go even without a snapshot; peers repair each other.
      if (!this.exceeds(oldest.sequence <= (this.snapshot?.sequence ?? 0) ? 1 : 2)) return
      this.entryBytes -= oldest.envelope.length
      this.entries.shift()
    }
  }
}
