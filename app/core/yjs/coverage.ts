import * as Y from 'yjs'
import { addRange, type Ranges } from './ranges'

/** Which changes some updates hold together, whatever order they come in. It keeps none of their content. */
export class Coverage {
  private readonly written = new Map<number, Ranges>()
  private deleted: Y.Snapshot['ds']

  constructor({ sv, ds }: Y.Snapshot = Y.emptySnapshot) {
    for (const [client, clock] of sv) this.written.set(client, [0, clock])
    this.deleted = ds
  }

  /** It leaves out what lies beyond a gap. */
  get snapshot(): Y.Snapshot {
    const clocks = new Map<number, number>()
    for (const [client, [from, to = 0]] of this.written) if (from === 0) clocks.set(client, to)
    return Y.createSnapshot(this.deleted, clocks)
  }

  add(updates: readonly Uint8Array[]): void {
    if (updates.length === 0) return
    const deletions = updates.map((update) => {
      const { structs, ds } = Y.decodeUpdate(update)
      for (const struct of structs) {
        if (struct instanceof Y.Skip) continue
        const { client, clock } = struct.id
        const ranges = this.written.get(client) ?? []
        this.written.set(client, ranges)
        addRange(ranges, clock, clock + struct.length)
      }
      return ds
    })
    this.deleted = Y.mergeDeleteSets([...deletions, this.deleted])
  }
}
