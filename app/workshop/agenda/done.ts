import type { Facilitation } from '../facilitation'
import type { Participant } from '../room-state'
import { doneMark, type Position } from './agenda'

/** Who has said that they are done with the step, and who has not. A person's tabs count once. */
export function whoIsDone(
  others: readonly Participant[],
  position: Position,
  facilitation: Pick<Facilitation, 'isRunning' | 'leads'>,
): { done: Participant[]; working: Participant[] } {
  const takesPart = (one: Participant): boolean =>
    one.role !== 'viewer' && !(facilitation.isRunning.get() && facilitation.leads(one))
  const people = [...new Map(others.filter(takesPart).map((one) => [one.subject, one])).values()]
  const mark = doneMark(position)
  const done = new Set(others.filter(({ shown }) => shown.doneWith === mark).map(({ subject }) => subject))
  return {
    done: people.filter(({ subject }) => done.has(subject)),
    working: people.filter(({ subject }) => !done.has(subject)),
  }
}
