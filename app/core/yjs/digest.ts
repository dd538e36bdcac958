import * as Y from 'yjs'
import { addRange, overlapOf, withToggled, type Ranges } from './ranges'
import { hashOf, SetDifference, TABLE_BYTES } from './set-difference'
import { writeUpdate } from './write-update'

/** Past this many ranges in one transaction, reading the document again is quicker than adding each. */
const MAX_RANGES_ADDED = 1000
const [CLOCK_SEED, BOUND_SEED] = [8, 16]

export const EMPTY_DIGEST = '0'.repeat(32)

/** What an asker holds: an encoded Yjs snapshot, or a `SetDifference` table that stands for a long one. */
export type Have = { readonly snapshot: Uint8Array } | { readonly table: Uint8Array }

/**
 * Which changes a document holds. Deleting does not advance a state vector, so this covers the delete set too.
 * Yjs works that out by walking the whole document; here it is kept up to date, at the cost of each change.
 */
export class Digest {
  private readonly clocks = new Map<number, number>()
  private readonly deleted = new Map<number, Ranges>()
  /** Holds each client's clock as an odd number, and the bounds of its deleted ranges as even ones. */
  private table = new SetDifference()
  private readonly sum = new Uint32Array(4)

  constructor(private readonly doc: Y.Doc) {}

  /** Records what a transaction deleted. It must be called for every transaction. True if all is to be read again. */
  note({ deleteSet: { clients } }: Y.Transaction): boolean {
    const isLarge = [...clients.values()].reduce((count, { length }) => count + length, 0) > MAX_RANGES_ADDED
    if (isLarge) {
      this.clocks.clear()
      this.deleted.clear()
      this.table = new SetDifference()
      this.sum.fill(0)
    }
    for (const [client, ranges] of clients) {
      if (this.clocks.has(client))
        for (const { clock, len } of ranges) this.delete(client, clock, clock + len)
    }
    return isLarge
  }

  /** Equal for two documents that hold the same changes, and for no others but by a 128-bit chance. */
  value(): string {
    this.catchUp()
    return Array.from(this.sum, (word) => word.toString(16).padStart(8, '0')).join('')
  }

  /** As `Y.snapshot`, which walks the whole document. */
  snapshot(): Y.Snapshot {
    this.catchUp()
    return snapshotOf(new Map(this.clocks), this.deleted)
  }

  /** Unless `isExact`, a long snapshot is given as a table of fixed size. */
  have(isExact: boolean): Have {
    this.catchUp()
    const bounds = [...this.deleted.values()].reduce((count, { length }) => count + length, 0)
    // A client with its clock takes about seven bytes, and again in the delete set. A bound takes about two.
    const isShort = (this.clocks.size + this.deleted.size) * 7 + bounds * 2 < TABLE_BYTES
    return isExact || isShort
      ? { snapshot: Y.encodeSnapshot(this.snapshot()) }
      : { table: this.table.bytes.slice() }
  }

  /** What an asker holds. Null for bytes that are not a snapshot, and for a table that differs too much to tell. */
  read(have: Have): Y.Snapshot | null {
    if ('snapshot' in have) return readSnapshot(have.snapshot)
    this.catchUp()
    const differences = this.table.differenceFrom(have.table)
    if (!differences) return null
    const [clocks, deleted] = [new Map(this.clocks), new Map(this.deleted)]
    for (const [client, entry] of differences) {
      const clock = Math.floor(entry / 2)
      if (entry % 2 === 0) deleted.set(client, withToggled(deleted.get(client) ?? [], clock))
      else if (clock !== this.clocks.get(client)) clocks.set(client, clock)
      else if (clock === clocks.get(client)) clocks.delete(client)
    }
    return snapshotOf(clocks, deleted)
  }

  /** All that another document lacks, or null for nothing. `Y.encodeStateAsUpdate` would add every delete. */
  updateFor(theirs: Y.Snapshot): Uint8Array | null {
    this.catchUp()
    const ahead = [...this.clocks].filter(([client, clock]) => clock > (theirs.sv.get(client) ?? 0))
    const deletes = [...this.keptIn(theirs)]
      .map(([client, ranges]) => ({ client, ranges: overlapOf(this.deleted.get(client) ?? [], ranges) }))
      .filter(({ ranges }) => ranges.length > 0)
    if (ahead.length + deletes.length === 0) return null
    const runs = ahead.map(([client]) => {
      const from = theirs.sv.get(client) ?? 0
      return { client, from, structs: this.structsOf(client, from) }
    })
    return writeUpdate(runs, deletes)
  }

  /** The ranges that a snapshot has not deleted. */
  private keptIn({ ds }: Y.Snapshot): Map<number, Ranges> {
    const kept = new Map<number, Ranges>()
    for (const client of this.deleted.keys()) {
      const ranges = (ds.clients.get(client) ?? []).flatMap(({ clock, len }) => [clock, clock + len])
      kept.set(client, [0, ...ranges, Infinity])
    }
    return kept
  }

  private structsOf(client: number, from: number): (Y.Item | Y.GC)[] {
    const structs = this.doc.store.clients.get(client) ?? []
    return structs.slice(Y.findIndexSS(structs, from))
  }

  /** Takes in the structs that are new. Their deletions too, since what arrives deleted is not always in a delete set. */
  private catchUp(): void {
    for (const client of this.doc.store.clients.keys()) {
      const [known, clock] = [this.clocks.get(client) ?? 0, Y.getState(this.doc.store, client)]
      if (clock === known) continue
      if (known > 0) this.toggle(client, known, CLOCK_SEED)
      this.toggle(client, clock, CLOCK_SEED)
      this.clocks.set(client, clock)
      for (const { deleted, id, length } of this.structsOf(client, known))
        if (deleted) this.delete(client, id.clock, id.clock + length)
    }
  }

  private delete(client: number, from: number, to: number): void {
    if (to <= from) return
    const ranges = this.deleted.get(client) ?? []
    this.deleted.set(client, ranges)
    for (const bound of addRange(ranges, from, to)) {
      this.toggle(client, bound, BOUND_SEED)
    }
  }

  private toggle(client: number, clock: number, seed: number): void {
    this.table.toggle(client, clock * 2 + (seed === CLOCK_SEED ? 1 : 0))
    this.sum.forEach((word, index) => (this.sum[index] = word ^ hashOf(client, clock, seed + index)))
  }
}

function snapshotOf(clocks: Map<number, number>, deleted: ReadonlyMap<number, Ranges>): Y.Snapshot {
  const deleteSet = Y.createDeleteSet()
  for (const [client, bounds] of deleted) {
    const ranges = bounds.flatMap((to, index) => {
      const clock = bounds[index - 1] ?? 0
      return index % 2 ? { clock, len: to - clock } : []
    })
    if (ranges.length > 0) deleteSet.clients.set(client, ranges)
  }
  return Y.createSnapshot(deleteSet, clocks)
}

export const digestOf = (doc: Y.Doc): string => new Digest(doc).value()

/** Null for bytes that are not a snapshot. */
function readSnapshot(snapshot: Uint8Array): Y.Snapshot | null {
  try {
    const read = Y.decodeSnapshot(snapshot)
    // Ranges that overlapped would multiply the work of answering. Merging sorts them and joins them.
    return Y.createSnapshot(Y.mergeDeleteSets([read.ds]), read.sv)
  } catch {
    return null
  }
}
