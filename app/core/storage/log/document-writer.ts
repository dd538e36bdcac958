import type * as Y from 'yjs'
import { Alarm, type Clock } from '../../../../signaling/platform/clock'
import { SWEEPING } from '../../board/document/sweep'
import type { UpdateLog } from './update-log'
import type { Write } from '../write-queue'

const COMPACT_MILLISECONDS = 2000

/** Puts a document's changes in its log as they happen, and keeps the log short. */
export class DocumentWriter {
  private log: UpdateLog | null = null
  private unwritten: Uint8Array[] = []
  /** Those of the updates that are the work of the person here. */
  private readonly own = new WeakSet<Uint8Array>()
  /** The log is not the one that earlier changes went to, and may be an empty one. */
  private needsWhole = false
  private underWay = 0
  private isStopped = false
  private readonly compaction: Alarm

  constructor(
    private readonly doc: Y.Doc,
    private readonly write: (write: Write<unknown>) => void,
    clock: Clock,
  ) {
    // Compacting saves nothing new, so its failure is no failure to save.
    this.compaction = new Alarm(clock, () => void this.log?.tidy().catch(() => {}))
  }

  get unwrittenOwn(): Uint8Array[] {
    return this.unwritten.filter((update) => this.own.has(update))
  }

  /** Call after the first load, since Yjs encodes a whole loaded board again if anyone is listening. */
  start(): void {
    this.doc.on('update', this.changed)
  }

  useLog(log: UpdateLog): void {
    this.needsWhole = this.log !== null
    this.log = log
    if (this.needsWhole) this.write(this.flush)
    if (!this.isStopped) this.compaction.ensure(COMPACT_MILLISECONDS)
  }

  stop(): void {
    this.isStopped = true
    this.doc.off('update', this.changed)
    this.compaction.clear()
    // Other people's changes may be waiting for the next transaction.
    if (this.unwritten.length > 0) this.write(this.flush)
  }

  private readonly changed = (
    update: Uint8Array,
    origin: unknown,
    _doc: Y.Doc,
    { local }: Y.Transaction,
  ): void => {
    if (this.log?.isSourceOf(origin)) return
    this.unwritten.push(update)
    if (local && origin !== SWEEPING) this.own.add(update)
    // This person's own work goes at once. Other people's can share the next transaction.
    if (local || this.underWay === 0) this.write(this.flush)
  }

  private readonly flush = async (): Promise<void> => {
    const { unwritten, unwrittenOwn: own, needsWhole, log } = this
    if (!log || (unwritten.length === 0 && !needsWhole)) return
    this.unwritten = []
    this.needsWhole = false
    this.underWay++
    try {
      await (needsWhole ? log.compact(own) : log.append(unwritten, own))
    } catch (error) {
      this.unwritten = [...unwritten, ...this.unwritten]
      this.needsWhole ||= needsWhole
      throw error
    } finally {
      this.underWay--
    }
    if (this.unwritten.length > 0) this.write(this.flush)
    if (!this.isStopped) this.compaction.ensure(COMPACT_MILLISECONDS)
  }
}
