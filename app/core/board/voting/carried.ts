import * as v from 'valibot'
import type { Edit } from '../edit'
import type { Round } from './rounds'
import { RoundSpec } from './spec'
import { Scores, storedRounds, Voters, type VotedBoard } from './stored'

/** A round that has ended, as a file holds it: its totals, and nobody's ballot. */
export const CarriedRound = v.object({
  id: v.pipe(v.string(), v.maxLength(32)),
  spec: RoundSpec,
  step: v.nullish(v.pipe(v.string(), v.maxLength(160)), null),
  voters: Voters,
  scores: Scores,
})
export type CarriedRound = v.InferOutput<typeof CarriedRound>

export const carriedRounds = (rounds: readonly Round[]): CarriedRound[] =>
  rounds
    .filter(({ isOpen }) => !isOpen)
    .map(({ id, spec, step, voters, results }) => ({
      id,
      spec,
      step,
      voters,
      scores: results.filter(({ count }) => count > 0).map(({ key, count }) => [key, count]),
    }))

/** Scores that only shapes hold become a round, before anything else takes their place. */
export function keepLooseScores(board: VotedBoard, edit: Edit): void {
  for (const { id, spec, turn, scores } of storedRounds(board))
    if (scores && !board.doc.getMap('rounds').has(id)) edit.setEntry('rounds', id, { spec, turn, scores })
}

/** Puts rounds before the board's own, so that its latest vote stays the latest. */
export function addRounds(board: VotedBoard, edit: Edit, rounds: readonly CarriedRound[]): void {
  keepLooseScores(board, edit)
  const first = Math.min(0, storedRounds(board)[0]?.turn ?? 0) - rounds.length
  for (const [index, { id, ...round }] of rounds.entries())
    edit.setEntry('rounds', id, { ...round, turn: first + index })
}
