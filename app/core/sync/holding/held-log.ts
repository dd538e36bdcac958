import type * as Y from 'yjs'
import type { LogClaim } from '../../../../signaling/protocol/client-messages'
import { NOTHING_HELD, type HeldSummary, type HoldProblem } from '../../../../signaling/protocol/holding'
import { LIMITS } from '../../../../signaling/protocol/limits'
import { rereadEnvelope } from '../../access/envelope'
import type { Access } from '../../access/keys'
import { Coverage } from '../../yjs/coverage'
import type { Replica } from '../repair/replica'
import type { Answer, HeldLine } from './held-line'
import { heldName } from './held-name'

/** After this many batches in a row, their giver replaces them with one, so that readers check few signatures. */
const MAX_RUN = 64

/** What this device knows of one copy on the server. It starts afresh with each new copy. */
class Reading {
  /** This device has every envelope up to this sequence. */
  through = 0
  /** What the copy is known to hold, but for `unsurveyed`. */
  coverage = new Coverage()
  /** Envelopes that were read. Finding out what they hold waits, since a matching state often makes it needless. */
  unsurveyed: Uint8Array[] = []
  /** The replica's count of changes when the copy was last known to hold them all. */
  coveredAt = -1
  /** As much of a large envelope as has arrived, so that a lost connection does not lose it. */
  arriving: { readonly sequence: number; readonly envelope: Uint8Array; length: number } | null = null
  /** An envelope could not be opened. */
  isFlawed = false
  hasReadOthers = false
  /** This device's latest batches, with nobody else's between them, and what the copy held before them. */
  run: { readonly after: number; readonly before: Y.Snapshot; length: number } | null = null
}

/** The board's changes as the server holds them: reads those that this device lacks, and gives those that it lacks. */
export class HeldLog {
  summary: HeldSummary = NOTHING_HELD
  /** How much of a large read has arrived, from 0 to 1. */
  progress: number | null = null
  /** How many of this device's envelopes await an answer. The news of one comes before its answer. */
  giving = 0
  private reading = new Reading()
  /** Replacing everything takes space for both, which the server may not have. */
  private mayCompact = true

  constructor(
    private readonly line: HeldLine,
    private readonly replica: Replica,
    private readonly access: Access,
    private readonly events: { progress(): void; dropped(): void },
    /** Holding is off, so whatever is given is only for newcomers. */
    private readonly isPassing: () => boolean,
  ) {}

  get isRead(): boolean {
    return this.reading.through >= this.summary.head
  }

  /** The copy has brought changes that this device lacked. */
  get hasReadOthers(): boolean {
    return this.reading.hasReadOthers
  }

  get isFlawed(): boolean {
    return this.reading.isFlawed
  }

  /** The server holds every change that this device can give it. */
  get isCovered(): boolean {
    return this.reading.coveredAt === this.replica.changes || (!this.access.editor && this.replica.isEmpty)
  }

  /** The last envelope came from this device. */
  get isLastGiver(): boolean {
    const { run } = this.reading
    return !!run && run.after + run.length === this.summary.head
  }

  heard(summary: HeldSummary): void {
    const { copy } = this.summary
    if (copy && copy !== summary.copy) this.reading = new Reading()
    this.summary = summary
    this.compare()
  }

  /** Reads all that is held and not yet here. False if that was cut short. */
  async read(): Promise<boolean> {
    this.compare()
    const { reading, replica } = this
    const { copy } = this.summary
    if (!copy || this.isRead) return true
    const [state, had] = [this.state(), replica.snapshot()]
    let arrived = 0
    while (reading === this.reading && !this.isRead) {
      const page = await this.line.ask({ type: 'held-read', copy, after: reading.through, state })
      const { sequence: found = 0, envelopes = [], size = 0 } = page
      const [before, total] = [reading.through, arrived + size]
      if (found > reading.through) this.skipTo(reading, found, had)
      const count = ({ length }: Uint8Array): void => {
        arrived += length
        if (total > LIMITS.entryBytes) this.progress = arrived / total
        this.events.progress()
      }
      for (const [sequence, length, data] of envelopes) {
        const envelope = data ?? (await this.fetch(sequence, length, count))
        if (!envelope || reading !== this.reading) break
        if (data) count(data)
        const { changes } = replica
        if (replica.admit(envelope)) reading.unsurveyed.push(envelope)
        else {
          reading.isFlawed = true
          this.events.dropped()
        }
        reading.hasReadOthers ||= replica.changes > changes
        reading.through = Math.max(reading.through, sequence)
      }
      if (reading.through === before) break
    }
    this.progress = null
    this.compare()
    return this.isRead
  }

  /** Gives the server what it lacks. `hasBoard` says that this device has the whole board. */
  async give(hasBoard: boolean): Promise<HoldProblem | undefined> {
    if (!this.access.editor) return this.handOn(hasBoard)
    const { reading, replica, summary } = this
    // What waits behind a gap is in the copy but not in the document, so nothing may be replaced or vouched for.
    const hasAll = this.isRead && !replica.hasGaps
    const isDue = summary.copy && (summary.isUntidy || reading.isFlawed || summary.erasure !== this.erasure())
    if (hasAll && hasBoard && this.mayCompact && isDue) {
      const problem = await this.put(replica.sealAll('whole'), hasBoard, { replaces: 0 })
      this.mayCompact = problem !== 'full' && problem !== 'too-large'
      reading.isFlawed &&= !!problem
      if (this.mayCompact) return problem
    }
    const { run } = reading
    if (hasAll && run && run.length >= MAX_RUN && this.isLastGiver) {
      const merged = replica.sealBeyond(run.before)
      if (merged && !(await this.put(merged, hasBoard, { replaces: run.after }))) return
    }
    const envelope = this.sealNews(hasBoard)
    const hasWord =
      (hasBoard && !summary.isWhole) ||
      (hasAll && summary.state !== this.state()) ||
      (!!summary.isPassing && !this.isPassing())
    if (envelope || (summary.copy && hasWord)) return this.put(envelope ?? new Uint8Array(), hasBoard)
    reading.coveredAt = replica.changes
  }

  /** Sends what the server lacks in one message, if it fits, for a tab that may be about to close. */
  flush(hasBoard: boolean): Promise<unknown> | undefined {
    const envelope = this.access.editor && !this.isCovered && this.sealNews(hasBoard)
    if (envelope && envelope.length <= LIMITS.entryBytes)
      return this.put(envelope, hasBoard, { isUrgent: true })
  }

  private state(): string {
    return heldName(this.access.contentKey, 'state', this.replica.digest())
  }

  private erasure(): string | undefined {
    const erased = this.replica.doc.getMap('meta').get('erased')
    return typeof erased === 'string' ? heldName(this.access.contentKey, 'erasure', erased) : undefined
  }

  /** If the copy is just what this device has, there is nothing to read or to give. */
  private compare(): void {
    const { reading, summary, replica } = this
    if ((this.isRead && this.isCovered) || !summary.state || summary.state !== this.state()) return
    this.skipTo(reading, summary.head, replica.snapshot())
    reading.coveredAt = replica.changes
  }

  private skipTo(reading: Reading, sequence: number, covered: Y.Snapshot): void {
    reading.through = sequence
    reading.coverage = new Coverage(covered)
    reading.unsurveyed = []
    reading.arriving = null
  }

  private covered(): Y.Snapshot {
    const { coverage, unsurveyed } = this.reading
    coverage.add(
      unsurveyed.splice(0).flatMap((envelope) => rereadEnvelope(this.access, envelope)?.update ?? []),
    )
    return coverage.snapshot
  }

  /** An empty board is held too, so that whoever opens its link is not left waiting. */
  private sealNews(hasBoard: boolean): Uint8Array | null {
    if (this.summary.copy) return this.replica.sealBeyond(this.covered())
    return hasBoard || !this.replica.isEmpty ? this.replica.sealAll(hasBoard ? 'whole' : 'change') : null
  }

  private async fetch(
    sequence: number,
    size: number,
    count: (piece: Uint8Array) => void,
  ): Promise<Uint8Array | null> {
    const { reading } = this
    if (reading.arriving?.sequence !== sequence)
      reading.arriving = {
        sequence,
        envelope: new Uint8Array(Math.min(size, LIMITS.transferBytes)),
        length: 0,
      }
    const { arriving } = reading
    const { envelope } = arriving
    count(envelope.subarray(0, arriving.length))
    const isWhole = await this.line.get(sequence, arriving.length, (piece, at) => {
      if (at + piece.length > envelope.length) return false
      envelope.set(piece, at)
      arriving.length = at + piece.length
      count(piece)
      return true
    })
    if (isWhole) reading.arriving = null
    return isWhole ? envelope : null
  }

  /** Gives an editor's envelope, with which the copy holds all of this document. */
  private async put(
    envelope: Uint8Array,
    isWhole: boolean,
    { replaces, isUrgent }: { replaces?: number; isUrgent?: boolean } = {},
  ): Promise<HoldProblem | undefined> {
    const { reading, replica } = this
    const [covered, changes, wasLastGiver] = [replica.snapshot(), replica.changes, this.isLastGiver]
    const state = replica.hasGaps ? undefined : this.state()
    const { problem, sequence } = await this.send(
      envelope,
      { state, isWhole, replaces, erasure: this.erasure() },
      isUrgent,
    )
    if (problem) return problem
    reading.coverage = new Coverage(covered)
    reading.coveredAt = Math.max(reading.coveredAt, changes)
    if (sequence === undefined || envelope.length === 0) return
    if (reading.run && wasLastGiver && replaces === undefined) reading.run.length++
    else reading.run = { after: sequence, before: covered, length: 0 }
  }

  /** A viewer cannot seal anything, so it gives the editors' envelopes that it has kept. */
  private async handOn(hasBoard: boolean): Promise<HoldProblem | undefined> {
    const { reading, replica } = this
    const { changes } = replica
    const envelopes = this.isCovered ? [] : replica.keptBeyond(this.covered())
    for (const envelope of envelopes.sort((a, b) => b.length - a.length)) {
      const { problem } = await this.send(envelope, { isWhole: false })
      if (problem || reading !== this.reading) return problem ?? 'gone'
      reading.unsurveyed.push(envelope)
    }
    if (hasBoard && this.summary.copy && !this.summary.isWhole && replica.canHandOnAll()) {
      const { problem } = await this.send(new Uint8Array(), { isWhole: true })
      if (problem) return problem
    }
    reading.coveredAt = changes
  }

  private async send(
    envelope: Uint8Array,
    word: Omit<LogClaim, 'copy' | 'after'>,
    isUrgent = false,
  ): Promise<Answer> {
    const { reading, line } = this
    const size = envelope.length
    if (size > LIMITS.transferBytes) return { problem: 'too-large' }
    const isPassing = this.isPassing() || undefined
    const claim = { ...word, copy: this.summary.copy, after: reading.through, isPassing }
    this.giving++
    const answer = await (isUrgent
      ? line.ask({ type: 'held-put', claim, size, at: 0, data: envelope })
      : line.put({ claim, size }, (at) => envelope.subarray(at, at + LIMITS.heldPieceBytes)))
    this.giving--
    reading.through = Math.max(reading.through, answer.sequence ?? 0)
    return answer
  }
}
