import * as Y from 'yjs'
import { addRange, type Ranges } from './ranges'
import { writeUpdate, type Run, type Struct } from './write-update'

/** Some of a document's changes, picked out from the rest. */
export interface Cutting {
  /** The document that they were made in. It says where they belong, and lends nothing else. */
  readonly source: Y.Doc
  /** Writes and deletions, as they were made. */
  readonly updates: readonly Uint8Array[]
  /** For each of these tabs, also what is left in the source of its writes below this clock. */
  readonly below: ReadonlyMap<number, number>
}

const endOf = ({ id, length }: Struct): number => id.clock + length
const collected = (client: number, from: number, to: number): Y.GC =>
  new Y.GC(Y.createID(client, from), to - from)

function structAt(doc: Y.Doc, id: Y.ID): Struct | undefined {
  return id.clock < Y.getState(doc.store, id.client) ? Y.getItem(doc.store, id) : undefined
}

/** The name of the top-level type that holds an item, or the id of the nested one. */
function parentOf(item: Y.Item): string | Y.ID {
  const parent = item.parent as Y.AbstractType<unknown>
  return parent._item?.id ?? Y.findRootTypeKey(parent)
}

/** An editor can give a write any id, so two documents may mean different things by one. */
function isSamePlace(a: Struct | undefined, b: Struct | undefined): boolean {
  if (!(a instanceof Y.Item && b instanceof Y.Item) || a.parentSub !== b.parentSub) return false
  const [first, second] = [parentOf(a), parentOf(b)]
  return typeof first === 'string' || typeof second === 'string'
    ? first === second
    : Y.compareIDs(first, second)
}

function remainsOf({ source, below }: Cutting, target: Y.Doc): Struct[] {
  if (below.size === 0) return []
  const { structs } = Y.decodeUpdate(Y.encodeStateAsUpdate(source, Y.encodeStateVector(target)))
  return structs.flatMap<Struct>((struct) => {
    const { client, clock } = struct.id
    const end = Math.min(endOf(struct), below.get(client) ?? 0)
    if (end <= clock) return []
    // A deleted entry would still replace the one before it.
    const isGone = struct instanceof Y.Item && struct.content instanceof Y.ContentDeleted
    if (
      !(struct instanceof Y.Item) ||
      (isGone && (structAt(source, struct.id) as Y.Item | undefined)?.parentSub)
    )
      return collected(client, clock, end)
    if (end < endOf(struct)) struct.content.splice((struct.length = end - clock))
    return struct
  })
}

/** For each tab, the structs that the target lacks, in order and with no gap. */
function runsOf(structs: readonly Struct[], target: Y.Doc): Map<number, Run & { structs: Struct[] }> {
  const runs = new Map<number, Run & { structs: Struct[] }>()
  for (const struct of structs.toSorted((a, b) => a.id.clock - b.id.clock)) {
    const { client, clock } = struct.id
    const run = runs.get(client) ?? { client, from: Y.getState(target.store, client), structs: [] }
    const last = run.structs.at(-1)
    const next = last ? endOf(last) : run.from
    if (struct instanceof Y.Skip || endOf(struct) <= next) continue
    if (clock > next) run.structs.push(collected(client, next, clock))
    if (last && clock < next) {
      // It overlaps the one before, which happens where two records tell of the same writes.
      if (!(struct instanceof Y.Item)) run.structs.push(collected(client, next, endOf(struct)))
      else {
        const [id, origin] = [Y.createID(client, next), Y.createID(client, next - 1)]
        const content = struct.content.splice(next - clock)
        run.structs.push(new Y.Item(id, null, origin, null, struct.rightOrigin, null, null, content))
      }
    } else run.structs.push(struct)
    runs.set(client, run)
  }
  return runs
}

/**
 * An update that makes some changes in another document, without any of those that surrounded them. Yjs places a
 * write by its neighbours, so one whose neighbour stays behind is given the nearest that the target has. A write
 * inside something that stays behind is dropped. Writes keep their ids, so grafting twice does no harm.
 */
export function graft(cutting: Cutting, target: Y.Doc): Uint8Array {
  const { source } = cutting
  const decoded = cutting.updates.map((update) => Y.decodeUpdate(update))
  const chosen = decoded.flatMap(({ structs }) => structs)
  const runs = runsOf([...chosen, ...remainsOf(cutting, target)], target)
  const authors = new Set(chosen.map(({ id }) => id.client))

  /** The struct that an id will name in the target, if it is the one that it named in the source. */
  function counterpartOf(id: Y.ID): Struct | undefined {
    const held = structAt(target, id)
    if (held) return authors.has(id.client) || isSamePlace(structAt(source, id), held) ? held : undefined
    const structs = runs.get(id.client)?.structs ?? []
    const last = structs.at(-1)
    return last && id.clock < endOf(last) ? structs[Y.findIndexSS(structs as Y.Item[], id.clock)] : undefined
  }

  function nearest(start: Y.ID | null, side: 'origin' | 'rightOrigin'): Y.ID | null {
    let id = start
    while (id && !(counterpartOf(id) instanceof Y.Item)) {
      const item = structAt(source, id)
      if (!(item instanceof Y.Item)) return null
      id = side === 'origin' && id.clock > item.id.clock ? Y.createID(id.client, id.clock - 1) : item[side]
    }
    return id
  }

  function anchored(struct: Struct): Struct {
    if (!(struct instanceof Y.Item)) return struct
    const [origin, rightOrigin] = [
      nearest(struct.origin, 'origin'),
      nearest(struct.rightOrigin, 'rightOrigin'),
    ]
    const placed = structAt(source, struct.id)
    const [parent, key] =
      !struct.parent && placed instanceof Y.Item
        ? [parentOf(placed), placed.parentSub]
        : [struct.parent as string | Y.ID | null, struct.parentSub]
    const hasPlace = origin || rightOrigin || (parent instanceof Y.ID ? counterpartOf(parent) : parent)
    if (!hasPlace) return collected(struct.id.client, struct.id.clock, endOf(struct))
    return new Y.Item(struct.id, null, origin, null, rightOrigin, parent as Y.ID | null, key, struct.content)
  }

  const deletes = new Map<number, Ranges>()
  for (const [client, deleted] of Y.mergeDeleteSets(decoded.map(({ ds }) => ds)).clients) {
    const ranges: Ranges = []
    for (const { clock, len } of deleted)
      for (let at = clock; at < clock + len; at++)
        if (counterpartOf(Y.createID(client, at))) addRange(ranges, at, at + 1)
    if (ranges.length > 0) deletes.set(client, ranges)
  }
  return writeUpdate(
    [...runs.values()].map((run) => ({ ...run, structs: run.structs.map(anchored) })),
    [...deletes].map(([client, ranges]) => ({ client, ranges })),
  )
}
