import { hex } from '@scure/base'
import * as v from 'valibot'
import { bytes, count, pack, unpack } from '../../../../signaling/protocol/wire'
import { MAX_ACTIVITY_IDS, type Gesture, type TextCaret, type LiveInk } from '../../board/activity'
import { packInk, unpackInk } from '../../board/ink'
import { isColor } from '../../board/palette'
import { LIMITS } from '../../board/shape'
import { Profile } from './profile'

const within = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(min), v.maxValue(max))
const length = within(-1e12, 1e12)
const id = v.pipe(v.string(), v.maxLength(LIMITS.idLength))
const ids = v.pipe(v.array(id), v.maxLength(MAX_ACTIVITY_IDS))
const color = v.custom<string>(isColor)
const integer = v.pipe(v.number(), v.safeInteger())
const Letter = v.nullable(
  v.pipe(
    v.tuple([integer, integer]),
    v.transform(([client, clock]) => ({ client, clock })),
  ),
)
const Point = v.pipe(
  v.tuple([length, length]),
  v.transform(([x, y]) => ({ x, y })),
)
const Bounds = v.object({ minX: length, minY: length, maxX: length, maxY: length })

/** What a member has of the board. */
export interface Holding {
  readonly digest: string
  readonly isSaved: boolean
  /** It is the whole board, and not a part or only what newcomers have drawn. */
  readonly hasBoard: boolean
  /** It came without the board, so it has only what it has just been given. */
  readonly isNewcomer: boolean
}

// Everyone tells everyone after each change, so its form is short.
const WireHolding = v.pipe(
  v.tuple([v.pipe(bytes(), v.length(16)), count]),
  v.transform(([digest, flags]): Holding => ({
    digest: hex.encode(digest),
    isSaved: (flags & 1) > 0,
    hasBoard: (flags & 2) > 0,
    isNewcomer: (flags & 4) > 0,
  })),
)

const writeHolding = ({ digest, isSaved, hasBoard, isNewcomer }: Holding): unknown[] => [
  hex.decode(digest),
  Number(isSaved) + 2 * Number(hasBoard) + 4 * Number(isNewcomer),
]

// It has no end unless something is selected.
const WireCaret = v.pipe(
  v.tuple([id, Letter, v.optional(Letter)]),
  v.transform(([id, start, end = start]) => ({ id, start, end })),
)

function writeCaret({ id, start, end }: TextCaret): unknown[] {
  const isPoint = start?.client === end?.client && start?.clock === end?.clock
  return [id, ...(isPoint ? [start] : [start, end]).map((letter) => letter && [letter.client, letter.clock])]
}

const Pen = v.object({
  type: v.picklist(['pen', 'highlighter']),
  stroke: color,
  strokeWidth: within(0.01, LIMITS.strokeWidth),
  opacity: within(0, 1),
  fixedWidth: v.boolean(),
  zoom: within(1e-9, 1e3),
})

/**
 * A run of a stroke's samples, the first of which has the index `from`. The pen is sent when the stroke starts. In a
 * hall it comes with each run, for those who begin to watch later.
 */
const WireInk = v.pipe(
  v.tuple([id, count, length, length, within(0, 1e9), within(0, 1e9), bytes(), v.optional(Pen)]),
  v.transform(([id, from, x, y, width, height, ink, pen]) => ({
    kind: 'ink' as const,
    id,
    pen,
    run: { from, x, y, width, height, ink },
  })),
)

const writeInk = ({ id, pen, run }: v.InferOutput<typeof WireInk>): unknown[] => [
  ...[id, run.from, run.x, run.y, run.width, run.height, run.ink],
  ...(pen ? [pen] : []),
]

const WireGesture = v.union([
  WireInk,
  v.object({
    kind: v.literal('transform'),
    ids,
    bounds: Bounds,
    matrix: v.tuple([length, length, length, length, length, length]),
  }),
  v.object({ kind: v.literal('shape'), id, record: v.record(v.string(), v.unknown()) }),
])
type WireGesture = v.InferOutput<typeof WireGesture>

/** The parts of a member's presence that have changed. Packets are numbered, since some overtake others. */
const Parts = v.object({
  number: count,
  cursor: v.optional(v.nullable(Point)),
  gesture: v.optional(v.nullable(WireGesture)),
  holding: v.optional(WireHolding),
  caret: v.optional(v.nullable(WireCaret)),
  selection: v.optional(ids),
  /** It has all that the sender is doing, so a cursor, selection, gesture or caret that it lacks has ended. */
  only: v.optional(v.literal(true)),
  view: v.optional(v.nullable(Bounds)),
  /** For the workshop, which checks them: a raised hand, the timer, the slide. */
  roomState: v.optional(v.unknown()),
  profile: v.optional(Profile),
  /** The sender can newly reach the receiver, and wants all of its presence in return. */
  greeting: v.optional(v.picklist(['opening', 'reply'])),
})
export type Packet = v.InferOutput<typeof Parts>

// Names would be a third of a packet. It is a number with a bit for each part that it has, and then those parts.
const NAMES = Object.keys(Parts.entries) as (keyof Packet)[]

const WirePacket = v.pipe(
  v.tupleWithRest([count], v.unknown()),
  v.transform(([bits, ...values]): unknown =>
    Object.fromEntries(NAMES.filter((_, at) => bits & (1 << at)).map((name, at) => [name, values[at]])),
  ),
  Parts,
)

/** Null for bytes that are not a packet. */
export const readPacket = (data: Uint8Array): Packet | null => unpack(WirePacket, data)

export function writePacket(packet: Packet): Uint8Array {
  const { cursor, gesture, holding, caret } = packet
  const wire = {
    ...packet,
    cursor: cursor && [cursor.x, cursor.y],
    gesture: gesture?.kind === 'ink' ? writeInk(gesture) : gesture,
    holding: holding && writeHolding(holding),
    caret: caret && writeCaret(caret),
  }
  const values = NAMES.map((name) => wire[name])
  const bits = values.reduce<number>((sum, value, at) => (value === undefined ? sum : sum + (1 << at)), 0)
  return pack([bits, ...values.filter((value) => value !== undefined)])
}

/** Each run repeats this many samples, so that one lost packet leaves no gap. */
const OVERLAP = 4
const MAX_RUN = 4000

/** A gesture for the wire. Of a stroke that was sent before, only the new samples go. */
export function writeGesture(
  gesture: Gesture | null,
  sent: Gesture | null,
  repeatsPen = false,
): WireGesture | null {
  if (gesture?.kind === 'transform') return { ...gesture, ids: [...gesture.ids], matrix: [...gesture.matrix] }
  if (gesture?.kind !== 'ink') return gesture
  const { id, samples, ...pen } = gesture.ink
  const known = sent?.kind === 'ink' && sent.ink.id === id ? sent.ink.samples.length : 0
  const from = Math.max(0, known - OVERLAP, samples.length - MAX_RUN)
  return {
    kind: 'ink',
    id,
    pen: known && !repeatsPen ? undefined : pen,
    run: { from, ...packInk(samples.slice(from), pen.zoom) },
  }
}

/** A gesture from the wire, with how many of a stroke's samples have been accounted for. */
export interface Followed {
  readonly gesture: Gesture | null
  readonly reached: number
}

export function readGesture(wire: WireGesture | null, before: Followed): Followed {
  if (wire?.kind !== 'ink') return { gesture: wire, reached: 0 }
  const { id, pen, run } = wire
  const known =
    before.gesture?.kind === 'ink' && before.gesture.ink.id === id ? before.gesture.ink : undefined
  const start: LiveInk | undefined = known ?? (pen && { ...pen, id, samples: [] })
  if (!start || start.samples.length >= LIMITS.inkSamples) return before
  const samples = unpackInk(run)
    .slice(0, MAX_RUN)
    .map(({ x, y, pressure }) => ({ x: x + run.x, y: y + run.y, pressure }))
  const reached = known ? before.reached : 0
  const added = samples.slice(Math.max(0, reached - run.from))
  return {
    gesture: { kind: 'ink', ink: { ...start, samples: [...start.samples, ...added] } },
    reached: Math.max(reached, run.from + samples.length),
  }
}
