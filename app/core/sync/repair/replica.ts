import * as Y from 'yjs'
import type { RandomBytes } from '../../../../signaling/platform/clock'
import { isOfLaterFormat, kindOf, openEnvelope, sealEnvelope, type Contents } from '../../access/envelope'
import { markOf } from '../../access/envelope-layout'
import type { Access } from '../../access/keys'
import { successionOf } from '../../access/succession'
import { digestOf, EMPTY_DIGEST, Digest, type Have } from '../../yjs/digest'
import { isEmptyDoc } from '../../yjs/is-empty'
import { UpdateGate } from '../../yjs/update-gate'
import { progressOf } from '../../yjs/writes'
import type { EnvelopeStore } from '../ports'
import { KeptEnvelopes } from './kept-envelopes'

/** How many envelopes, and how many past digests, are recognised. */
const REMEMBERED = 1024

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
  private readonly kept: KeptEnvelopes

  constructor(
    readonly doc: Y.Doc,
    private readonly access: Access,
    envelopeStore: EnvelopeStore,
    private readonly random: RandomBytes,
    private readonly events: ReplicaEvents,
  ) {
    this.kept = new KeptEnvelopes(envelopeStore, access)
    this.gate = new UpdateGate(doc, this, (mark) => {
      this.kept.discard(mark)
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

  snapshot(): Y.Snapshot {
    return this.changeDigest.snapshot()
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
    if (this.kept.takeReplacement(envelope, contents)) return true
    const isNews = !this.access.editor && (progress() > before || this.hasGaps)
    if (isNews || (contents.kind === 'whole' && this.wantsWhole())) {
      this.kept.add(envelope, contents, this.hasGaps)
      if (contents.kind === 'whole' && !this.isStoreComplete) this.isStoreComplete = undefined
    }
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
    return this.kept.beyond(theirs)
  }

  /** Whether answers cover all of this copy. A viewer's envelope store lacks part of it after links are reset. */
  canHandOnAll(): boolean {
    return !!this.access.editor || (this.isStoreComplete ??= digestOf(this.kept.replay()) === this.digest())
  }

  /** Whether this is a viewer whose envelopes are too many or too few, so that one from an editor would help. */
  wantsWhole(): boolean {
    return !this.access.editor && (!this.canHandOnAll() || this.kept.areTooMany)
  }

  /** What a viewer that `wantsWhole` says that it has. Null asks for the whole board. */
  haveForReplacing(): Have | null {
    const held = this.canHandOnAll() && this.kept.askForReplacement()
    return held ? { snapshot: Y.encodeSnapshot(held) } : null
  }

  /**
   * A viewer can bring changes from before a reset that no editor got. Their envelopes mean nothing in the new
   * room, so they can never spread. This gives the board without them, if that is just what an editor has.
   */
  withoutStranded(editorsDigest: string): Uint8Array | null {
    const stored = this.kept.replay()
    const followsReset = successionOf(stored).has(this.access.room)
    return followsReset && digestOf(stored) === editorsDigest ? Y.encodeStateAsUpdate(stored) : null
  }
}
