import * as Y from 'yjs'

/** Yjs recurses through types and values. A board nests them two or three deep. */
const MAX_DEPTH = 16
/** Yjs writes some numbers with 32-bit arithmetic. */
const MAX_NUMBER = 2 ** 32 - 1

type Struct = ReturnType<typeof Y.decodeUpdate>['structs'][number]
type Range = { readonly clock: number; readonly len: number }

function isShallow(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return true
  return depth < MAX_DEPTH && Object.values(value).every((inner) => isShallow(inner, depth + 1))
}

/** Rich text is left out too: Yjs tidies its formatting with changes of its own, even in a viewer's document. */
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

/** Ranges that overlapped would have Yjs walk the same items again and again. */
function isAfterTheLast({ clock, len }: Range, index: number, ranges: readonly Range[]): boolean {
  const last = ranges[index - 1]
  return len > 0 && (!last || clock >= last.clock + last.len)
}

/** How deep an item would lie. It is unknown, and so endless, if that rests on a change that has not arrived. */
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
      // Until it is known, so that a circle ends here.
      depths.set(at, Infinity)
      trail.push([at, beside ? 0 : 1])
      const next: Y.ID | Y.AbstractType<unknown> | null = beside ?? parent
      at = next instanceof Y.ID ? find(next) : next instanceof Y.AbstractType ? next._item : null
    }
    let depth = at === null || at instanceof Y.GC ? 0 : ((at && depths.get(at)) ?? Infinity)
    for (const [struct, steps] of trail.reverse()) depths.set(struct, (depth += steps))
    return depth
  }
}

/**
 * Whether Yjs can take an update. It trusts its input: given a made-up one it can stop halfway, or keep something
 * that it can never again write or load, and the board would be lost to everyone who received it.
 */
export function isValidUpdate(update: Uint8Array, doc: Y.Doc): boolean {
  try {
    const { structs, ds } = Y.decodeUpdate(update)
    const runs = new Map<number, Struct[]>()
    for (const struct of structs) {
      const run = runs.get(struct.id.client) ?? []
      const last = run.at(-1)
      if (!isWellFormed(struct) || (last && last.id.clock + last.length !== struct.id.clock)) return false
      if (run.push(struct) === 1) runs.set(struct.id.client, run)
    }
    const depthOf = depthFinder(doc, runs)
    return (
      [...ds.clients.values()].every((ranges) => ranges.every(isAfterTheLast)) &&
      structs.every(
        (it) => !(it instanceof Y.Item && it.content instanceof Y.ContentType) || depthOf(it) <= MAX_DEPTH,
      )
    )
  } catch {
    return false
  }
}
