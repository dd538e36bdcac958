import type * as Y from 'yjs'
import type { Traces } from '../board/document/shape-store'
import type { Stamp } from '../board/document/stamps'
import { expand, overlaps, unionOf, type Bounds } from '../board/geometry/bounds'
import { kindOf } from '../board/kinds'
import { extentOf } from '../board/placement'
import type { Shape } from '../board/shape'
import { holds } from '../board/text/letters'
import { holderOf, type ItemId, type ItemRange, type SharedType } from '../yjs/items'
import { firstWrite, forEachWrite } from '../yjs/writes'
import { rangesByClient } from './seen'

/** What can be done to a shape, the most telling first. */
export const DEEDS = [
  'deleted',
  'added',
  'restored',
  'edited',
  'commented',
  'moved',
  'voted',
  'restyled',
] as const
export type Deed = (typeof DEEDS)[number]

/** What was done to one shape, or to strokes that make one drawing. */
export interface Change {
  /** The id of its first shape. */
  readonly id: string
  readonly shapes: readonly string[]
  /** In the order of `DEEDS`. */
  readonly deeds: readonly [Deed, ...Deed[]]
  /** Each device that had a hand in it, with its latest stamp. The latest comes first. */
  readonly by: readonly [Stamp, ...Stamp[]]
}

/** An open board, or just the document of one. */
export interface Source {
  readonly doc: Y.Doc
  readonly traces: Traces
  /** Saves reading a shape again. */
  readonly get?: (id: string) => Shape | undefined
  /** The shapes that covered frames keep from this person. */
  readonly withheld?: ReadonlyMap<string, unknown>
}

/** A write to any other map of shapes is a change of style. */
const DEEDS_BY_MAP: Readonly<Record<string, Deed>> = {
  shapes: 'added',
  place: 'moved',
  start: 'moved',
  end: 'moved',
  text: 'edited',
  parts: 'edited',
  joins: 'edited',
  touches: 'edited',
  link: 'edited',
  author: 'edited',
  tagged: 'edited',
  person: 'edited',
  comments: 'commented',
  votes: 'voted',
}

/** Strokes that one person draws in a row within this distance are one drawing. */
const DRAWING_GAP = 160

type Done = Map<Deed, Stamp[]>

/** The writes made from a time on, by their makers' clocks. */
export function writesSince({ stamps }: Traces, time: number): ItemRange[] {
  return [...stamps.byTab()].flatMap(([client, own]) => {
    const first = own.find(({ at }) => at >= time)
    return first ? { client, clock: first.clock, length: Number.MAX_SAFE_INTEGER - first.clock } : []
  })
}

/** Walks only the writes that are asked about, so that a little news on a large board costs little. */
function deedsIn(
  doc: Y.Doc,
  traces: Traces,
  writes: readonly ItemRange[],
  counts: (stamp: Stamp) => boolean,
): Map<string, Done> {
  const done = new Map<string, Done>()
  const names = new Map<unknown, string>([...doc.share].map(([name, type]) => [type, name]))
  function note(id: string, deed: Deed, stamp: Stamp): void {
    const deeds = done.get(id) ?? new Map<Deed, Stamp[]>()
    if (!deeds.get(deed)?.push(stamp)) deeds.set(deed, [stamp])
    done.set(id, deeds)
  }
  function visit(item: ItemId, type: SharedType, key: string | null): void {
    const stamp = traces.stamps.of(item)
    if (!stamp || !counts(stamp)) return
    const name = names.get(holderOf(type)?.parent ?? type) ?? ''
    if (name === 'deletions') {
      for (const id of traces.deletions.note(key ?? '')) note(id, 'deleted', stamp)
      return
    }
    const id = traces.ownerOf(type, key)
    if (id === null) return
    // Format 1 gave a label and a thread a top-level type each.
    const otherwise = key === null ? 'edited' : name.startsWith('c:') ? 'commented' : 'restyled'
    note(id, DEEDS_BY_MAP[name] ?? otherwise, stamp)
  }
  for (const range of writes) forEachWrite(doc, range, visit)
  return done
}

function latestOfEach(stamps: readonly Stamp[]): Stamp[] {
  const latest = new Map<string, Stamp>()
  for (const stamp of stamps)
    if (stamp.at >= (latest.get(stamp.device)?.at ?? 0)) latest.set(stamp.device, stamp)
  return [...latest.values()].sort((a, b) => b.at - a.at)
}

/** What is worth telling of all that was done to a shape. Null if nothing is. */
function changeOf(shape: Shape, done: Done, isNew: boolean, isGone: boolean): Change | null {
  let deeds = DEEDS.filter((deed) => done.has(deed) && (deed === 'deleted') === isGone)
  const [first, ...rest] = latestOfEach(deeds.flatMap((deed) => done.get(deed) ?? []))
  if (deeds[0] === 'added' && !isNew) deeds = ['restored']
  else if (deeds[0] === 'added')
    deeds = kindOf(shape).isPin ? ['commented'] : deeds.filter((deed) => /added|commented/.test(deed))
  const [deed, ...others] = deeds
  return deed && first
    ? { id: shape.id, shapes: [shape.id], deeds: [deed, ...others], by: [first, ...rest] }
    : null
}

const isAlike = (a: Change, b: Change): boolean =>
  a.deeds.join() === b.deeds.join() && a.by[0].device === b.by[0].device

/** A moved frame stands for what it carried, and a table that came or went for its cells. */
function isPartOfParent({ slot }: Shape, change: Change, parent: Change | undefined): boolean {
  if (!parent || parent.by[0].device !== change.by[0].device) return false
  if (change.deeds.join() === 'moved') return parent.deeds.includes('moved') || parent.deeds[0] === 'deleted'
  return !!slot && isAlike(change, parent) && /added|deleted|restored/.test(change.deeds.join())
}

/** What some writes did to a board's shapes, the latest first. Writes without a stamp are left out. */
export function changesIn(
  { doc, traces, get, withheld }: Source,
  writes: readonly ItemRange[],
  counts: (stamp: Stamp) => boolean = () => true,
): Change[] {
  const [read, byClient, records] = [traces.reader(), rangesByClient(writes), doc.getMap('shapes')]
  const found = new Map<string, readonly [Shape, Change]>()
  for (const [id, done] of deedsIn(doc, traces, writes, counts)) {
    const [made, isGone] = [firstWrite(records, id), traces.isDeleted(id)]
    const isNew = !!made && !!byClient.get(made.client)?.some((range) => holds(range, made))
    // It came and went unseen.
    if (isGone && isNew && done.has('added')) continue
    const shape = get?.(id) ?? read(id)
    const change = shape && changeOf(shape, done, isNew, isGone)
    if (change && !withheld?.has(id)) found.set(id, [shape, change])
  }

  const changes: Change[] = []
  let drawing: { change: Change; shapes: string[]; bounds: Bounds } | undefined
  for (const [shape, change] of found.values()) {
    if (isPartOfParent(shape, change, found.get(shape.frame ?? '')?.[1])) continue
    if (kindOf(shape).body !== 'stroke' || change.deeds.includes('commented')) {
      changes.push(change)
      continue
    }
    const bounds = extentOf(shape)
    if (drawing && isAlike(drawing.change, change) && overlaps(expand(drawing.bounds, DRAWING_GAP), bounds)) {
      drawing.shapes.push(shape.id)
      drawing.bounds = unionOf([drawing.bounds, bounds]) ?? bounds
    } else {
      drawing = { change, shapes: [shape.id], bounds }
      changes.push({ ...change, shapes: drawing.shapes })
    }
  }
  return changes.sort((a, b) => b.by[0].at - a.by[0].at)
}
