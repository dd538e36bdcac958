import * as v from 'valibot'
import { joined, without } from '../board/text/letters'
import type { BoardRecord } from '../storage/library/library'
import { SEEN_KEY } from '../storage/library/local-traces'
import type { Store } from '../storage/store'
import type { ItemRange } from '../yjs/items'

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0))
const Seen = v.object({
  /** When this person last had nothing left to look at. */
  at: v.nullable(count),
  /** The writes that they have been shown. Null until they first have the board before them. */
  writes: v.nullable(v.array(v.tuple([count, count, count]))),
  /** The ids of the comments that they have read. */
  comments: v.array(v.string()),
})

/** What the person at this device has seen of a board. It never leaves the device, and only a page on screen adds to it. */
export type Seen = v.InferOutput<typeof Seen>

type Settings = Pick<Store, 'settings'>

export function readSeen({ settings }: Settings, record: Pick<BoardRecord, 'id' | 'isMadeHere'>): Seen {
  try {
    return v.parse(Seen, JSON.parse(settings.getItem(SEEN_KEY + record.id) ?? ''))
  } catch {
    // Whoever made a board has had it before them, so all that others did to it is news.
    return { at: null, writes: record.isMadeHere ? [] : null, comments: [] }
  }
}

export function writeSeen({ settings }: Settings, id: string, seen: Seen): void {
  try {
    settings.setItem(SEEN_KEY + id, JSON.stringify(seen))
  } catch {
    // Where storage is full or blocked, the same news is told again on the next visit.
  }
}

export const seenWrites = ({ writes }: Seen): ItemRange[] =>
  (writes ?? []).map(([client, clock, length]) => ({ client, clock, length }))

/** The parts of some ranges that none of the others holds. Each is compared only with its own tab's. */
export function rangesWithout(ranges: readonly ItemRange[], others: readonly ItemRange[]): ItemRange[] {
  const byClient = rangesByClient(others)
  return ranges.flatMap((range) => without(range, byClient.get(range.client) ?? []))
}

export function rangesByClient(ranges: readonly ItemRange[]): Map<number, ItemRange[]> {
  const byClient = new Map<number, ItemRange[]>()
  for (const range of ranges)
    if (!byClient.get(range.client)?.push(range)) byClient.set(range.client, [range])
  return byClient
}

export function withWrites(seen: Seen, writes: readonly ItemRange[]): Seen {
  const known = seenWrites(seen)
  const all = [...known, ...rangesWithout(writes, known)].sort(
    (a, b) => a.client - b.client || a.clock - b.clock,
  )
  return { ...seen, writes: joined(all).map(({ client, clock, length }) => [client, clock, length]) }
}

/** All that either has seen, for when two tabs have one board open. */
export function mergeSeen(a: Seen, b: Seen): Seen {
  return {
    ...(b.writes ? withWrites(a, seenWrites(b)) : a),
    at: Math.max(a.at ?? 0, b.at ?? 0) || null,
    comments: [...new Set([...a.comments, ...b.comments])],
  }
}
