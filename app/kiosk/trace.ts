import { sha256 } from '@noble/hashes/sha2.js'
import { encode, writeAny } from 'lib0/encoding'
import { equalityDeep } from 'lib0/function'
import * as v from 'valibot'
import {
  fieldsOf,
  isValid,
  readRecord,
  recordOf,
  valuesOf,
  type ShapeRecord,
} from '../core/board/document/record'
import type { Shape } from '../core/board/shape'
import { wordsWithoutVisit } from './words'

const Fields = v.pipe(
  v.record(v.string(), v.unknown()),
  v.check((fields) => Object.entries(fields).every(([name, value]) => isValid(name, value))),
)

/** What visitors have done to one shape. */
export const Trace = v.union([
  /** They made it, and `left` is a checksum of how they left it, or null if they deleted it. */
  v.object({ made: v.string(), left: v.nullable(v.number()) }),
  /** It is the team's. These are the fields that they changed, and all of it if they deleted it. */
  v.object({ changed: v.string(), found: Fields, left: Fields, deleted: v.optional(v.unknown()) }),
])
export type Trace = v.InferOutput<typeof Trace>

export const shapeIdOf = (trace: Trace): string => ('made' in trace ? trace.made : trace.changed)

const WORDS = ['text', 'letters', 'runs']

/** A shape's fields, in the sets that are taken back together or not at all. */
function aspectsOf(shape: Shape): string[][] {
  const namesOf = (wanted: string): string[] =>
    [...fieldsOf(shape)].flatMap(([name, { storage }]) => (storage === wanted ? name : []))
  return [WORDS, namesOf('placement'), ...namesOf('separate').map((name) => [name])]
}

const pick = (source: object, names: readonly string[]): ShapeRecord =>
  Object.fromEntries(names.map((name) => [name, valuesOf(source)[name]]))

/** A frame that is drawn around a shape does not make it the team's. */
function checksumOf(shape: Shape): number {
  const digest = sha256(encode((encoder) => writeAny(encoder, recordOf({ ...shape, frame: null }) as never)))
  return new DataView(digest.buffer).getInt32(0)
}

/**
 * The trace of a shape that would be `teams` without visitors, and that they have left as `last`, or deleted as that.
 * Undefined if there is nothing to take back. All shapes here are as stored.
 */
export function traceOf(teams: Shape | undefined, last: Shape, isDeleted: boolean): Trace | undefined {
  if (!teams) return { made: last.id, left: isDeleted ? null : checksumOf(last) }
  const names = aspectsOf(last)
    .filter((aspect) => !equalityDeep(pick(teams, aspect), pick(last, aspect)))
    .flat()
  const trace = { changed: last.id, found: pick(teams, names), left: pick(last, names) }
  if (isDeleted) return { ...trace, deleted: { ...recordOf(last), letters: last.letters } }
  return names.length > 0 ? trace : undefined
}

/**
 * A shape as it would be without the visitors, or undefined if it would not be there. What someone else has changed
 * since stays. `remains` is what the document still holds of a shape that is not on the board.
 */
export function withoutVisit(trace: Trace, now: Shape | undefined, remains?: Shape): Shape | undefined {
  if ('made' in trace) return now && checksumOf(now) !== trace.left ? now : undefined
  const shape = now ?? (trace.deleted ? (remains ?? readRecord(trace.changed, trace.deleted)) : null)
  if (!shape) return undefined
  const [found, left] = [
    { ...shape, ...trace.found },
    { ...shape, ...trace.left },
  ]
  const takenBack = aspectsOf(shape).map((aspect) => {
    if (aspect === WORDS)
      return 'text' in trace.found ? pick(wordsWithoutVisit(found, left, shape), WORDS) : {}
    return equalityDeep(pick(shape, aspect), pick(left, aspect)) ? pick(found, aspect) : {}
  })
  return Object.assign({ ...shape }, ...takenBack)
}
