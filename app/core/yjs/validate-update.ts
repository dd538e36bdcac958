import * as Y from 'yjs'
import { readinessOf } from './readiness'
import { writeUpdate, type Struct } from './write-update'

/** Yjs recurses through types and values. A board nests them two or three deep. */
const MAX_DEPTH = 16
/** Yjs writes some numbers with 32-bit arithmetic. */
const MAX_NUMBER = 2 ** 32 - 1

export type Verdict =
  | { readonly name: 'valid' }
  | { readonly name: 'invalid' }
  /** Some types in it build on changes that are missing, so nobody can tell yet how deep they will lie. */
  | { readonly name: 'incomplete'; readonly validPart: Uint8Array; readonly missing: readonly Y.ID[] }

type Range = { readonly clock: number; readonly len: number }

function isShallow(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return true
  return depth < MAX_DEPTH && Object.values(value).every((inner) => isShallow(inner, depth + 1))
}

/** Whether content is of a kind that a board uses. Formatting is not: Yjs tidies it with changes of its own, even in a viewer's document. */
function isPlain(content: Y.Item['content']): boolean {
  if (content instanceof Y.ContentAny) return isShallow(content.arr)
  return [Y.ContentDeleted, Y.ContentString, Y.ContentType, Y.ContentBinary].some(
    (kind) => content instanceof kind,
  )
}

function isWellFormed(struct: Struct): boolean {
  const { client, clock } = struct.id
  if (!(struct.length > 0 && client <= MAX_NUMBER && clock + struct.length <= MAX_NUMBER)) return false
  if (!(struct instanceof Y.Item)) return true
  const isEarlier = (id: unknown): boolean =>
    !(id instanceof Y.ID) || id.client !== client || id.clock < clock
  return (
    isEarlier(struct.origin) &&
    isEarlier(struct.rightOrigin) &&
    isEarlier(struct.parent) &&
    isPlain(struct.content)
  )
}

/** Whether deleted ranges are in order. Ones that overlapped would have Yjs walk the same items again and again. */
function isAfterTheLast({ clock, len }: Range, index: number, ranges: readonly Range[]): boolean {
  const last = ranges[index - 1]
  return len > 0 && (!last || clock >= last.clock + last.len)
}

const isType = (struct: Struct): struct is Y.Item =>
  struct instanceof Y.Item && struct.content instanceof Y.ContentType

/** Gives how deep an item would lie. All that it builds on must be in the document or in the runs. */
function depthFinder(doc: Y.Doc, runs: ReadonlyMap<number, Struct[]>): (item: Y.Item) => number {
  const depths = new Map<Struct, number>()
  const find = (id: Y.ID): Struct | undefined => {
    if (id.clock < Y.getState(doc.store, id.client)) return Y.getItem(doc.store, id)
    const run = runs.get(id.client) ?? []
    const [first, last] = [run[0], run.at(-1)]
    const isWithin = first && last && id.clock >= first.id.clock && id.clock < last.id.clock + last.length
    return isWithin ? run[Y.findIndexSS(run as Y.Item[], id.clock)] : undefined
  }
  return (item) => {
    const trail: [Struct, steps: number][] = []
    let at: Struct | null | undefined = item
    while (at instanceof Y.Item && !depths.has(at)) {
      const { origin, rightOrigin, parent }: Y.Item = at
      const beside: Y.ID | null = parent ? null : (origin ?? rightOrigin)
      trail.push([at, beside ? 0 : 1])
      const next: Y.ID | Y.AbstractType<unknown> | null = beside ?? parent
      at = next instanceof Y.ID ? find(next) : next instanceof Y.AbstractType ? next._item : null
    }
    let depth = at === null || at instanceof Y.GC ? 0 : ((at && depths.get(at)) ?? Infinity)
    for (const [struct, steps] of trail.reverse()) depths.set(struct, (depth += steps))
    return depth
  }
}

/** The update's structs by client, or null if any is malformed or out of order. */
function runsOf(structs: readonly Struct[]): Map<number, Struct[]> | null {
  const runs = new Map<number, Struct[]>()
  for (const struct of structs) {
    const run = runs.get(struct.id.client) ?? []
    const last = run.at(-1)
    if (!isWellFormed(struct) || (last && last.id.clock + last.length !== struct.id.clock)) return null
    if (run.push(struct) === 1) runs.set(struct.id.client, run)
  }
  return runs
}

function judge(update: Uint8Array, doc: Y.Doc): Verdict {
  const { structs, ds } = Y.decodeUpdate(update)
  const runs = runsOf(structs)
  if (!runs || ![...ds.clients.values()].every((ranges) => ranges.every(isAfterTheLast)))
    return { name: 'invalid' }
  if (!structs.some(isType)) return { name: 'valid' }

  const depthOf = depthFinder(doc, runs)
  const progress = [...readinessOf(runs, doc)]
  const isTooDeep = (struct: Struct): boolean => isType(struct) && depthOf(struct) > MAX_DEPTH
  if (progress.some(([, run]) => run.structs.slice(0, run.ready).some(isTooDeep))) return { name: 'invalid' }
  if (!progress.some(([, run]) => run.structs.slice(run.ready).some(isType))) return { name: 'valid' }

  const readyRuns = progress.flatMap(([client, run]) => {
    const ready = run.structs.slice(0, run.ready)
    return ready[0] ? { client, from: ready[0].id.clock, structs: ready } : []
  })
  const deletes = [...ds.clients].map(([client, ranges]) => ({
    client,
    ranges: ranges.flatMap(({ clock, len }) => [clock, clock + len]),
  }))
  const missing = progress.flatMap(([, run]) => run.missing ?? [])
  return { name: 'incomplete', validPart: writeUpdate(readyRuns, deletes), missing }
}

/**
 * Whether Yjs can safely take an update. It trusts its input: given a made-up one it can stop halfway, or keep
 * something that it can never again write or load, and the board would be lost to everyone who received it.
 * What the document lacks never makes an update invalid.
 */
export function validateUpdate(update: Uint8Array, doc: Y.Doc): Verdict {
  try {
    return judge(update, doc)
  } catch {
    return { name: 'invalid' }
  }
}
