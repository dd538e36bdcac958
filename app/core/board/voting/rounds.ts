import { t } from '../../language/translate'
import { kindOf } from '../kinds'
import { inReadingOrder } from '../reading-order'
import type { Shape } from '../shape'
import { optionsOf } from './spec'
import {
  castBallots,
  latestBallots,
  storedRounds,
  type Ballot,
  type Start,
  type StoredRound,
  type VotedBoard,
} from './stored'

export interface Result {
  /** A shape's id, or the index of a poll's option. */
  readonly key: string
  readonly label: string
  readonly count: number
  /** Equal counts share a rank. */
  readonly rank: number
  /** Missing in a poll, and for a shape that has since been deleted. */
  readonly shape?: Shape
}

/** A vote or a poll, with what came of it. */
export interface Round extends Start {
  readonly isOpen: boolean
  /** How many answers were counted. Null while it is open, and for a vote of which only the scores were kept. */
  readonly voters: number | null
  /** Answers that were given before their devices heard of the reveal, and have yet to be counted. */
  readonly late: number
  /** None while it is open. A vote has the shapes with dots, best first, and a poll all of its options in order. */
  readonly results: readonly Result[]
}

function scoresOf({ spec, scores }: Start, ballots: readonly Ballot[]): Map<string, number> {
  const sums = new Map(scores)
  for (const { picks } of ballots)
    for (const pick of picks.slice(0, spec.kind === 'dots' ? spec.budget : 1))
      sums.set(pick, (sums.get(pick) ?? 0) + 1)
  return sums
}

function resultsOf(board: VotedBoard, round: Start, ballots: readonly Ballot[]): Result[] {
  const scores = scoresOf(round, ballots)
  const ranks = new Map<number, number>()
  for (const [index, count] of [...scores.values(), 0].sort((a, b) => b - a).entries())
    if (!ranks.has(count)) ranks.set(count, index + 1)
  function result(key: string, label: string, shape?: Shape): Result {
    const count = scores.get(key) ?? 0
    return { key, label, count, rank: ranks.get(count) ?? 0, shape }
  }
  if (round.spec.kind !== 'dots')
    return optionsOf(round.spec).map((label, index) => result(String(index), label))
  const keys = [...scores.keys()].sort()
  return [
    ...inReadingOrder(keys.flatMap((id) => board.get(id) ?? [])).map((shape) =>
      result(shape.id, shape.text.trim() || kindOf(shape).name(), shape),
    ),
    ...keys.filter((id) => !board.get(id)).map((id) => result(id, t('Deleted note'))),
  ].sort((a, b) => b.count - a.count)
}

/** A round as it stands with some ballots counted. */
export function closedWith(board: VotedBoard, round: Start, ballots: readonly Ballot[]): Round {
  const voters = round.scores ? round.voters : ballots.filter(({ picks }) => picks.length > 0).length
  return { ...startOf(round), isOpen: false, voters, late: 0, results: resultsOf(board, round, ballots) }
}

/** Leaves the ballots behind. */
const startOf = ({ id, spec, turn, candidates, frame, step }: Start): Omit<Start, 'voters'> => ({
  id,
  spec,
  turn,
  candidates,
  frame,
  step,
})

function lateIn(board: VotedBoard, round: StoredRound, cast: Iterable<Ballot>): number {
  const counted = new Map(round.counted.map(({ token, picks }) => [token, picks.join()]))
  return latestBallots(board, round, cast).filter(
    ({ token, picks }) => picks.join() !== (counted.get(token) ?? ''),
  ).length
}

/** Every vote and poll that was not cancelled, oldest first. */
export function readRounds(board: VotedBoard): Round[] {
  const cast = castBallots(board)
  return storedRounds(board).flatMap((round): Round | [] => {
    if (round.state === 'cancelled') return []
    if (round.state === 'open') return { ...startOf(round), isOpen: true, voters: null, late: 0, results: [] }
    const own = cast.get(round.id)
    const late = own || round.counts.size > 1 ? lateIn(board, round, own?.values() ?? []) : 0
    return { ...closedWith(board, round, round.counted), late }
  })
}
