import { atom } from 'nanostores'
import type { Change } from '../../core/changes/changes'
import { makersOf } from '../../core/changes/news'
import type { People } from '../../core/changes/people'
import { summaryText } from './wording'

/** The panel is open, so the notice that leads to it is not needed. */
export const isReviewing = atom(false)

/** A change that was made apart can be older than a person's last look. */
export function summaryOf(
  changes: readonly Change[],
  people: Readonly<People>,
  lookedAt: number | null,
): string {
  const since = changes.reduce(
    (first, { by }) => Math.min(first, (by.at(-1) ?? by[0]).at),
    lookedAt ?? Infinity,
  )
  return summaryText(changes.length, makersOf(changes, people), since)
}
