import { equalBytes } from '@noble/curves/utils.js'
import * as Y from 'yjs'
import type { RandomBytes } from '../../../../signaling/platform/clock'
import {
  isOfLaterFormat,
  kindOf,
  openEnvelope,
  rereadEnvelope,
  sealEnvelope,
  type Contents,
} from '../../access/envelope'
import { markOf } from '../../access/envelope-layout'
import type { Access } from '../../access/keys'
import { successionOf } from '../../access/succession'
import { Coverage } from '../../yjs/coverage'
import { digestOf, EMPTY_DIGEST, Digest, type Have } from '../../yjs/digest'
import { isEmptyDoc } from '../../yjs/is-empty'
import { UpdateGate } from '../../yjs/update-gate'
import { progressOf } from '../../yjs/writes'
import type { EnvelopeStore } from '../ports'

/** How many envelopes, and how many past digests, are recognised. */
const REMEMBERED = 1024
/** Past this many, a viewer asks an editor for one envelope to replace them. */
const MAX_STORED = 300
/** While a viewer's base has no more envelopes than this, only those that follow it are replaced. */
const MAX_IN_BASE = 100
/** A replacement of this size joins the base, so that it is not sent again. */
const LARGE_BYTES = 4096

/** A viewer's older envelopes, and what they hold. */
interface Base {
  readonly envelopes: ReadonlySet<Uint8Array>
  readonly have: Have
}

function remember(recent: Set<string>, mark: string): void {
  recent.add(mark)
  if (recent.size > REMEMBERED) recent.delete(recent.keys().next().value ?? '')
}

interface ReplicaEvents {
  /** An editor has written a later format than this app reads. */
  outdated(): void
  /** An envelope of the log was forged or invalid, or an update that had waited for earlier ones turned out to be. */
  dropped(): void
}

/** The board as the network sees it: envelopes in, and envelopes out. */
export class Replica {
  private readonly changeDigest: Digest
  private readonly gate: UpdateGate
  private cachedDigest: string | null = null
  private readonly pastDigests = new Set<string>()
  /** How often the document has changed in this session. */
  changes = 0
  private readonly seen = new Set<string>()
  /** Unknown until someone asks, since finding out means replaying the envelope store. */
  private isStoreComplete: boolean | undefined
  private base: Base | null = null
  /** An editor has been asked for all that follows this. */
  private askedFrom: Base | null = null

  constructor(
    readonly doc: Y.Doc,
    private readonly access: Access,
    private readonly envelopeStore: EnvelopeStore,
    private readonly random: RandomBytes,
    private readonly events: ReplicaEvents,
  ) {
    this.gate = new UpdateGate(doc, this, (mark) => {
      const stored = envelopeStore.envelopes.filter((envelope) => markOf(envelope) === mark)
      if (stored.length > 0) envelopeStore.remove(stored)
      events.dropped()
    })
    this.changeDigest = new Digest(doc)
    if (this.isEmpty) this.isStoreComplete = true
  }

  get isEmpty(): boolean {
    return isEmptyDoc(this.doc)
  }

  /** Some change has arrived before one that it builds on. */
  get hasGaps(): boolean {
    return this.gate.hasGaps
  }

  digest(): string {
    if (this.cachedDigest === null)
      remember(this.pastDigests, (this.cachedDigest = this.changeDigest.value()))
    return this.cachedDigest
  }

  /** Whether the board has, or lately had, this digest. A peer that reports it has nothing to add. */
  hasHeld(digest: string): boolean {
    return digest === this.digest() || digest === EMPTY_DIGEST || this.pastDigests.has(digest)
  }

  noteChange(transaction: Y.Transaction): void {
    const isWatched = this.cachedDigest !== null
    const startsOver = this.changeDigest.note(transaction)
    this.cachedDigest = null
    this.changes++
    // The first digest reads the whole board, as does the one after a large edit, so it waits until someone wants it.
    if (isWatched && !startsOver) this.digest()
  }

  have(isExact: boolean): Have {
    return this.changeDigest.have(isExact)
  }

  seal(contents: Contents): Uint8Array {
    const envelope = sealEnvelope(this.access, contents, this.random)
    remember(this.seen, markOf(envelope))
    return envelope
  }

  /** All of this copy in one envelope. */
  sealAll(kind: Contents['kind']): Uint8Array {
    return this.seal({ kind, update: Y.encodeStateAsUpdate(this.doc) })
  }

  /** Admits the log's envelopes as one change to the document. */
  admitAll(envelopes: readonly Uint8Array[]): void {
    const admitEach = (transaction?: Y.Transaction): number =>
      envelopes.filter((envelope) => !this.admit(envelope, transaction)).length
    // Storing a whole board compares digests, which are not known within a transaction.
    const isBatch = envelopes.length > 1 && envelopes.every((envelope) => kindOf(envelope) === 'change')
    const refused = isBatch ? Y.transact(this.doc, admitEach, this, false) : admitEach()
    for (let count = 0; count < refused; count++) this.events.dropped()
  }

  /** The only way that a peer or the server changes the board. False for an envelope that is forged or invalid. */
  admit(envelope: Uint8Array, batch?: Y.Transaction): boolean {
    const mark = markOf(envelope)
    if (this.seen.has(mark)) return true
    if (isOfLaterFormat(this.access, envelope)) {
      this.events.outdated()
      return true
    }
    const contents = openEnvelope(this.access, envelope)
    const progress = (): number => (batch && !this.access.editor ? progressOf(batch) : this.changes)
    const before = progress()
    // A signature says who wrote an update, but an editor can sign any bytes.
    const outcome = contents ? this.gate.apply(mark, contents.update) : 'invalid'
    if (!contents || outcome === 'invalid') return false
    if (outcome === 'applied') remember(this.seen, mark)
    if (this.replaceRecent(envelope, contents)) return true
    const isNews = !this.access.editor && (progress() > before || this.hasGaps)
    if (isNews || (contents.kind === 'whole' && this.wantsWhole())) this.store(envelope, contents)
    return true
  }

  /** The envelopes that bring a peer up to date. A viewer cannot seal any, so it hands on those that it was given. Null if `have` cannot be read. */
  answer(have: Have | null): Uint8Array[] | null {
    const theirs = have ? this.changeDigest.read(have) : Y.emptySnapshot
    if (!theirs) return null
    if (!this.access.editor) return this.keptBeyond(theirs)
    if (this.isEmpty) return []
    const envelope = theirs.sv.size === 0 ? this.sealAll('whole') : this.sealBeyond(theirs)
    return envelope ? [envelope] : []
  }

  /** An editor's envelope of all that another copy lacks, or null for nothing. */
  sealBeyond(theirs: Y.Snapshot): Uint8Array | null {
    const update = this.changeDigest.updateFor(theirs)
    return update && this.seal({ kind: 'change', update })
  }

  /** Those of a viewer's envelopes that hold something that another copy lacks. */
  keptBeyond(theirs: Y.Snapshot): Uint8Array[] {
    return this.envelopeStore.envelopes.filter((envelope) => !this.covers(theirs, envelope))
  }

  /** Whether answers cover all of this copy. A viewer's envelope store lacks part of it after links are reset. */
  canHandOnAll(): boolean {
    return !!this.access.editor || (this.isStoreComplete ??= digestOf(this.replayStore()) === this.digest())
  }

  /** Whether this is a viewer whose envelopes are too many or too few, so that one from an editor would help. */
  wantsWhole(): boolean {
    return !this.access.editor && (!this.canHandOnAll() || this.envelopeStore.envelopes.length > MAX_STORED)
  }

  /** What a viewer that `wantsWhole` says that it has. Null asks for the whole board, as does a second try. */
  haveForReplacing(): Have | null {
    const { base } = this
    this.askedFrom = base && base.envelopes.size <= MAX_IN_BASE && this.canHandOnAll() ? base : null
    this.base = null
    return this.askedFrom?.have ?? null
  }

  /**
   * A viewer can bring changes from before a reset that no editor got. Their envelopes mean nothing in the new
   * room, so they can never spread. This gives the board without them, if that is just what an editor has.
   */
  withoutStranded(editorsDigest: string): Uint8Array | null {
    const stored = this.replayStore()
    const followsReset = successionOf(stored).has(this.access.room)
    return followsReset && digestOf(stored) === editorsDigest ? Y.encodeStateAsUpdate(stored) : null
  }

  private store(envelope: Uint8Array, { kind, update }: Contents): void {
    // One that waits for earlier changes can come twice.
    if (this.hasGaps && this.envelopeStore.envelopes.some((kept) => equalBytes(kept, envelope))) return
    if (kind === 'whole' && this.envelopeStore.envelopes.length > 0) {
      const whole = Y.createSnapshot(
        Y.decodeUpdate(update).ds,
        Y.decodeStateVector(Y.encodeStateVectorFromUpdate(update)),
      )
      const covered = this.envelopeStore.envelopes.filter((kept) => this.covers(whole, kept))
      // The new one first, so that a crash in between loses nothing.
      this.envelopeStore.add(envelope)
      this.envelopeStore.remove(covered)
    } else this.envelopeStore.add(envelope)
    if (kind === 'whole' && !this.isStoreComplete) this.isStoreComplete = undefined
    if (kind === 'whole') this.askedFrom = null
    if (kind === 'whole' || !this.base) this.base = this.presentBase()
  }

  private presentBase(): Base {
    return { envelopes: new Set(this.envelopeStore.envelopes), have: this.have(true) }
  }

  /** Keeps an envelope in place of those that follow the base, if it is the one that was asked for. */
  private replaceRecent(envelope: Uint8Array, { kind, update }: Contents): boolean {
    const { askedFrom, envelopeStore } = this
    const held = askedFrom && kind === 'change' && this.changeDigest.read(askedFrom.have)
    if (!held) return false
    const coverage = new Coverage(held)
    coverage.add([update])
    const { snapshot } = coverage
    const recent = envelopeStore.envelopes.filter((kept) => !askedFrom.envelopes.has(kept))
    if (!recent[0] || !this.covers(snapshot, recent[0])) return false
    envelopeStore.add(envelope)
    envelopeStore.remove(recent.filter((kept) => !equalBytes(kept, envelope) && this.covers(snapshot, kept)))
    this.base = envelope.length >= LARGE_BYTES ? this.presentBase() : askedFrom
    this.askedFrom = null
    return true
  }

  private covers(snapshot: Y.Snapshot, envelope: Uint8Array): boolean {
    const contents = rereadEnvelope(this.access, envelope)
    return !contents || Y.snapshotContainsUpdate(snapshot, contents.update)
  }

  private replayStore(): Y.Doc {
    const scratch = new Y.Doc()
    const gate = new UpdateGate(scratch)
    for (const envelope of this.envelopeStore.envelopes) {
      const contents = rereadEnvelope(this.access, envelope)
      if (contents) gate.apply(markOf(envelope), contents.update)
    }
    return scratch
  }
}
