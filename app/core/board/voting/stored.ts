import * as v from 'valibot'
import type { Board } from '../board'
import { isNote } from '../kinds'
import type { Shape } from '../shape'
import { MOST, newSpec, optionsOf, RoundSpec } from './spec'

export type VotedBoard = Pick<Board, 'doc' | 'get' | 'all'>

const id = v.pipe(v.string(), v.maxLength(64))
const picks = v.pipe(v.array(id), v.maxLength(MOST.dots))
const ids = v.pipe(
  v.array(id),
  v.transform((all): ReadonlySet<string> => new Set(all)),
)

/** One device's answer. Its random `token` lets a later `turn` replace it, once it no longer names the device. */
export const Ballot = v.object({ token: id, turn: v.number(), picks })
export type Ballot = v.InferOutput<typeof Ballot>

/** Each key's total: the dots on a shape, or the answers for an option. */
export const Scores = v.array(v.tuple([id, v.pipe(v.number(), v.minValue(1), v.finite())]))
export const Voters = v.nullish(v.pipe(v.number(), v.safeInteger(), v.minValue(0)), null)

const Start = v.object({
  spec: RoundSpec,
  /** Its place among the rounds. The id breaks ties. */
  turn: v.pipe(v.number(), v.safeInteger()),
  /** With none named, every sticky note in its frame stands. */
  candidates: v.nullish(ids, null),
  frame: v.nullish(id, null),
  step: v.nullish(v.pipe(v.string(), v.maxLength(160)), null),
  /** In place of ballots, for a round from a file, or a vote of which only the scores on its shapes were left. */
  scores: v.optional(Scores),
  voters: Voters,
})
export type Start = v.InferOutput<typeof Start> & { readonly id: string }

/** Format 1 kept only the latest vote, and a ballot under its device's name alone. */
const FirstVote = v.object({
  id,
  budget: v.number(),
  candidates: v.nullable(v.array(id)),
  isOpen: v.boolean(),
})
const FirstBallot = v.object({ vote: id, dots: picks })

export interface StoredRound extends Start {
  readonly state: 'open' | 'closed' | 'cancelled'
  /** The ballots that were revealed. */
  readonly counted: readonly Ballot[]
  /** Every count by its key. There are several if people closed the round at once. */
  readonly counts: ReadonlyMap<string, readonly Ballot[]>
}

/** Entries never change, so each is checked once, however often a busy round is read. */
function reader<Output>(schema: v.GenericSchema<unknown, Output>): (value: unknown) => Output | undefined {
  const known = new WeakMap<object, Output | undefined>()
  return (value) => {
    if (typeof value !== 'object' || !value) return undefined
    if (!known.has(value)) {
      const parsed = v.safeParse(schema, value)
      known.set(value, parsed.success ? parsed.output : undefined)
    }
    return known.get(value)
  }
}

const [readStart, readBallot, readCount] = [reader(Start), reader(Ballot), reader(v.array(Ballot))]

/** A short name that every device works out alike. */
export const hashOf = (text: string): string =>
  ([...text].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16777619), 1) >>> 0).toString(36)

/** The votes that have no entry in `rounds`: format 1's open one, and the scores that it or an import left on shapes. */
function earlierStarts(board: VotedBoard, hasScores: boolean): Start[] {
  const stored = board.doc.getMap('workshop').get('vote')
  const vote = v.is(FirstVote, stored) ? stored : undefined
  const spec = { ...newSpec('dots'), budget: vote?.budget ?? MOST.dots }
  const latest = readStart({ spec, turn: 0, candidates: vote?.candidates })
  const stood = (shape: Shape): boolean => !!latest && !!vote && !vote.isOpen && stands(board, latest, shape)
  const scored = hasScores ? board.all().filter(({ votes }) => votes >= 1) : []
  // Shapes outside a run-off kept their scores from the vote before it.
  const closed = [scored.filter((shape) => !stood(shape)), scored.filter(stood)].flatMap((shapes, index) => {
    const start = readStart({ spec, turn: index - 2, scores: shapes.map(({ id, votes }) => [id, votes]) })
    return start && shapes.length > 0 ? { ...start, id: `scores${index}` } : []
  })
  return vote?.isOpen && latest ? [...closed, { ...latest, id: vote.id }] : closed
}

/** Every round, oldest first. A close outweighs a cancel that crossed with it, since people have seen the result. */
export function storedRounds(board: VotedBoard): StoredRound[] {
  const entries = board.doc.getMap('rounds')
  const starts: Start[] = []
  const counts = new Map<string, Map<string, Ballot[]>>()
  for (const [key, value] of entries) {
    const [id = '', part] = key.split(' ')
    const [start, count] = [
      !part && id.length <= 32 && readStart(value),
      part === 'count' && readCount(value),
    ]
    if (start) starts.push({ ...start, id })
    if (count) counts.set(id, (counts.get(id) ?? new Map<string, Ballot[]>()).set(key, count))
  }
  const isScored = ({ id, spec, scores }: Start): boolean =>
    spec.kind === 'dots' && (!!scores || counts.has(id))
  const hasOwnScores = [...starts, ...earlierStarts(board, false)].some(isScored)
  return [...earlierStarts(board, !hasOwnScores), ...starts]
    .sort((a, b) => a.turn - b.turn || (a.id < b.id ? -1 : 1))
    .map((start) => {
      const own = counts.get(start.id) ?? new Map<string, Ballot[]>()
      const isClosed = own.size > 0 || !!start.scores
      const state = isClosed ? 'closed' : entries.has(`${start.id} cancelled`) ? 'cancelled' : 'open'
      const counted = own.get(entries.get(`${start.id} shown`) as string) ?? [...own.values()][0] ?? []
      return { ...start, state, counts: own, counted }
    })
}

export function stands(board: Pick<Board, 'get'>, round: Omit<Start, 'id'>, shape: Shape): boolean {
  if (round.spec.kind !== 'dots') return false
  if (round.candidates) return round.candidates.has(shape.id)
  let parent = shape.frame
  while (parent !== null && parent !== round.frame) parent = board.get(parent)?.frame ?? null
  return isNote(shape) && (parent === round.frame || !board.get(round.frame ?? ''))
}

/** The picks that count, of those that a ballot holds. Dots on a note that is deleted can be spent again. */
export function soundPicks(board: Pick<Board, 'get'>, round: Start, picks: readonly string[]): string[] {
  const { spec } = round
  if (spec.kind !== 'dots')
    return picks.filter((pick) => Object.hasOwn({ ...optionsOf(spec) }, pick)).slice(0, 1)
  const isSound = (id: string): boolean => {
    const shape = board.get(id)
    return !!shape && stands(board, round, shape)
  }
  return picks.filter(isSound).slice(0, spec.budget)
}

export const ballotKey = (round: string, subject: string): string => `${round} ${subject}`

/** The ballots that nobody has counted: by round, and then by their key in `ballots`. */
export function castBallots({ doc }: Pick<Board, 'doc'>): Map<string, Map<string, Ballot>> {
  const byRound = new Map<string, Map<string, Ballot>>()
  const add = (round: string, key: string, ballot: Ballot): unknown =>
    byRound.set(round, (byRound.get(round) ?? new Map<string, Ballot>()).set(key, ballot))
  for (const [key, value] of doc.getMap('ballots')) {
    const ballot = readBallot(value)
    if (ballot) add(key.slice(0, key.indexOf(' ')), key, ballot)
    else if (v.is(FirstBallot, value))
      add(value.vote, key, { token: hashOf(key), turn: 0, picks: value.dots })
  }
  return byRound
}

/** Each device's latest answer, whoever has counted it or not. The order tells nothing of who gave which. */
export function latestBallots(
  board: Pick<Board, 'get'>,
  round: StoredRound,
  cast: Iterable<Ballot>,
): Ballot[] {
  const byTurn = (a: Ballot, b: Ballot): number => a.turn - b.turn
  const uncounted = [...cast].map((ballot) => ({ ...ballot, picks: soundPicks(board, round, ballot.picks) }))
  // A count deletes the ballots that it saw, so one that is still there is newer.
  const all = [...[...round.counts.values()].flat().sort(byTurn), ...uncounted.sort(byTurn)]
  return [...new Map(all.map((ballot) => [ballot.token, ballot])).values()].sort((a, b) =>
    a.token < b.token ? -1 : 1,
  )
}
