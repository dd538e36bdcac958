import { equalBytes } from '@noble/curves/utils.js'
import * as Y from 'yjs'
import { BODY_AT } from '../../../../signaling/protocol/envelope-proof'
import { CIPHER_BYTES } from '../../access/cipher'
import { rereadEnvelope, type Contents } from '../../access/envelope'
import { markOf } from '../../access/envelope-layout'
import type { Access } from '../../access/keys'
import { Coverage } from '../../yjs/coverage'
import { UpdateGate } from '../../yjs/update-gate'
import type { EnvelopeStore } from '../ports'

/** Past this many, a viewer asks an editor for one envelope to replace them. */
const MAX_KEPT = 300

const contentBytes = ({ length }: Uint8Array): number => length - BODY_AT - CIPHER_BYTES

/** The largest envelopes, for as long as each outweighs all smaller ones together. */
function baseOf(envelopes: readonly Uint8Array[]): Uint8Array[] {
  const sorted = envelopes.toSorted((a, b) => b.length - a.length)
  let rest = sorted.reduce((sum, envelope) => sum + contentBytes(envelope), 0)
  return sorted.slice(
    0,
    Math.max(
      0,
      sorted.findIndex((one) => contentBytes(one) <= (rest -= contentBytes(one))),
    ),
  )
}

/**
 * The envelopes that a viewer keeps, since it can seal none to hand on. An editor replaces the small ones, and a large
 * one only when as much again has followed it. What that costs follows the changes, and not the size of the board.
 */
export class KeptEnvelopes {
  /** An editor has been asked for all but what the base holds. */
  private asked: { readonly base: readonly Uint8Array[]; readonly held: Y.Snapshot } | null = null
  /** What an envelope holds, so that the board's own is read only once. */
  private readonly surveyed = new WeakMap<Uint8Array, Y.Snapshot>()

  constructor(
    private readonly store: EnvelopeStore,
    private readonly access: Access,
  ) {}

  get areTooMany(): boolean {
    return this.store.envelopes.length > MAX_KEPT
  }

  /** Those that hold something that another copy lacks. */
  beyond(theirs: Y.Snapshot): Uint8Array[] {
    return this.store.envelopes.filter((envelope) => !this.covers(theirs, envelope))
  }

  add(envelope: Uint8Array, { kind, update }: Contents, hasGaps: boolean): void {
    const { envelopes } = this.store
    // One that waits for earlier changes can come twice.
    if (hasGaps && envelopes.some((kept) => equalBytes(kept, envelope))) return
    if (kind === 'whole') this.asked = null
    if (kind === 'whole' && envelopes.length > 0) this.replace(envelopes, envelope, coverageOf([update]))
    else this.store.add(envelope)
  }

  discard(mark: string): void {
    const stored = this.store.envelopes.filter((envelope) => markOf(envelope) === mark)
    if (stored.length > 0) this.store.remove(stored)
  }

  /** What an editor may leave out of a replacement. Null asks for the whole board, as does a second try. */
  askForReplacement(): Y.Snapshot | null {
    const [largest, ...others] = this.asked ? [] : baseOf(this.store.envelopes)
    this.asked = null
    if (!largest) return null
    const first = this.surveyed.get(largest) ?? coverageOf(this.updatesIn([largest]))
    this.surveyed.set(largest, first)
    this.asked = { base: [largest, ...others], held: coverageOf(this.updatesIn(others), first) }
    return this.asked.held
  }

  /** Keeps an envelope in place of the small ones, if it is the one that was asked for. */
  takeReplacement(envelope: Uint8Array, { kind, update }: Contents): boolean {
    if (!this.asked || kind !== 'change') return false
    const { base, held } = this.asked
    const small = this.store.envelopes.filter((kept) => !base.includes(kept))
    const [wanted, covered] = [small.find((kept) => !this.covers(held, kept)), coverageOf([update], held)]
    if (!wanted || !this.covers(covered, wanted)) return false
    this.replace(small, envelope, covered)
    this.asked = null
    return true
  }

  /** The board as far as these envelopes hold it. */
  replay(): Y.Doc {
    const scratch = new Y.Doc()
    const gate = new UpdateGate(scratch)
    for (const envelope of this.store.envelopes)
      for (const update of this.updatesIn([envelope])) gate.apply(markOf(envelope), update)
    return scratch
  }

  private replace(candidates: readonly Uint8Array[], envelope: Uint8Array, covered: Y.Snapshot): void {
    const needless = candidates.filter((kept) => !equalBytes(kept, envelope) && this.covers(covered, kept))
    // The new one first, so that a crash in between loses nothing.
    this.store.add(envelope)
    this.store.remove(needless)
  }

  private covers(snapshot: Y.Snapshot, envelope: Uint8Array): boolean {
    return this.updatesIn([envelope]).every((update) => Y.snapshotContainsUpdate(snapshot, update))
  }

  private updatesIn(envelopes: readonly Uint8Array[]): Uint8Array[] {
    return envelopes.flatMap((envelope) => rereadEnvelope(this.access, envelope)?.update ?? [])
  }
}

function coverageOf(updates: readonly Uint8Array[], held?: Y.Snapshot): Y.Snapshot {
  const coverage = new Coverage(held)
  coverage.add(updates)
  return coverage.snapshot
}
