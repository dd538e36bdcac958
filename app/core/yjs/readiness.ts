import * as Y from 'yjs'
import type { Struct } from './write-update'

/** How far Yjs would get with one client's structs in an update. */
export interface Progress {
  readonly structs: readonly Struct[]
  /** How many of them it would take now. */
  ready: number
  /** The client's clock once it has. */
  clock: number
  /** The change that the next struct needs, and that neither the document nor the update can give. */
  missing: Y.ID | null
  isInHand: boolean
}

/** Works out, for each client in an update, which structs have all that they build on. */
export function readinessOf(runs: ReadonlyMap<number, readonly Struct[]>, doc: Y.Doc): Map<number, Progress> {
  const all = new Map<number, Progress>()
  for (const [client, structs] of runs)
    all.set(client, {
      structs,
      ready: 0,
      clock: Y.getState(doc.store, client),
      missing: null,
      isInHand: false,
    })
  const isAbsent = (id: unknown): id is Y.ID =>
    id instanceof Y.ID && id.clock >= (all.get(id.client)?.clock ?? Y.getState(doc.store, id.client))
  const needOf = (struct: Struct, clock: number): Y.ID | undefined => {
    if (struct.id.clock > clock) return Y.createID(struct.id.client, struct.id.clock - 1)
    return struct instanceof Y.Item
      ? [struct.origin, struct.rightOrigin, struct.parent].find(isAbsent)
      : undefined
  }

  for (const first of all.values()) {
    // A stack of its own, since clients can build on each other to any depth.
    const stack = [{ run: first, past: Infinity }]
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const { run, past } = top
      const struct = run.structs[run.ready]
      run.isInHand = !!struct && !run.missing && run.clock <= past
      if (!struct || !run.isInHand) stack.pop()
      else if (struct instanceof Y.Skip) run.ready++
      else {
        const need = needOf(struct, run.clock)
        const giver = need && all.get(need.client)
        if (!need)
          [run.ready, run.clock] = [run.ready + 1, Math.max(run.clock, struct.id.clock + struct.length)]
        else if (giver && !giver.isInHand && !giver.missing && giver.ready < giver.structs.length)
          stack.push({ run: giver, past: need.clock })
        else run.missing = need
      }
    }
  }
  return all
}
