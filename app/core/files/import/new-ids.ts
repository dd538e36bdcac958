import { copiesOf } from '../../board/copies'
import { ORIGIN } from '../../board/geometry/point'
import { newId } from '../../board/new-id'
import type { CarriedRound } from '../../board/voting/carried'
import { chartIdOf } from '../../board/voting/spec'
import type { Drawing } from '../drawing'

/** With new ids, a file can be added to one board twice. Its rounds stay tied to their notes, steps and charts. */
export function withNewIds(drawing: Drawing): Drawing {
  const rounds = (drawing.rounds ?? []).map((round) => ({ round, id: `round${newId()}` }))
  const charts = new Map(rounds.map(({ round, id }) => [chartIdOf(round.id), chartIdOf(id)]))
  function idFor(old = ''): string {
    const card = old.replace(/_\d+_\d+$/, '')
    const chart = charts.get(card)
    return chart ? chart + old.slice(card.length) : newId()
  }
  const shapes = copiesOf(drawing.shapes, ORIGIN, idFor)
  if (rounds.length === 0) return { ...drawing, shapes }

  const ids = new Map(drawing.shapes.map(({ id }, index) => [id, shapes[index]?.id]))
  // A deleted note keeps its place in the ranking, under an id that no shape has.
  const renamed = (old: string): string => ids.get(old) ?? newId()
  const retied = ({ spec, step, voters, scores }: CarriedRound, id: string): CarriedRound => ({
    id,
    spec,
    voters,
    step: step && step.replace(/(?<= ).*/, renamed),
    scores: spec.kind === 'dots' ? scores.map(([key, count]) => [renamed(key), count]) : scores,
  })
  return { ...drawing, shapes, rounds: rounds.map(({ round, id }) => retied(round, id)) }
}
