import type { Shape } from '../../core/board/shape'
import type { Round } from '../../core/board/voting/rounds'

/** The notes that share the first place, or else the top three with any that are level with the third. */
export function runOffAmong({ results }: Round): Shape[] {
  const upTo = (place: number): Shape[] =>
    results.flatMap(({ shape, rank }) => (rank <= place && shape) || [])
  return upTo(1).length > 1 ? upTo(1) : upTo(3)
}
