import type { Row, Target } from '../suite'
import { median } from '../tally'

/** Three figures at most, as runs differ by more than the fourth. */
export function figure(value: number): string {
  const digits = Math.abs(value) >= 100 ? 0 : Math.abs(value) >= 1 ? 1 : 2
  return value.toLocaleString('en-US', { maximumFractionDigits: digits })
}

/** What a target asks of a row, in its unit. A share has no limit when no peer did the work. */
function limitOf(target: Target, { peers = {} }: Row): { isUpper: boolean; value: number } | null {
  if ('atMost' in target) return { isUpper: true, value: target.atMost }
  if ('atLeast' in target) return { isUpper: false, value: target.atLeast }
  const medians = Object.values(peers).flatMap((values) => (values.length > 0 ? median(values) : []))
  if (medians.length === 0) return null
  return 'atMostShare' in target
    ? { isUpper: true, value: target.atMostShare * Math.min(...medians) }
    : { isUpper: false, value: target.atLeastShare * Math.max(...medians) }
}

/** A row's strictest limit in words, and whether its median keeps to all of them. Null if it has none. */
export function verdictOn(row: Row): { limit: string; isMet: boolean } | null {
  const own = median(row.meshboard)
  const [strictest] = (row.targets ?? [])
    .flatMap((target) => limitOf(target, row) ?? [])
    .map(({ isUpper, value }) => ({
      limit: `${isUpper ? '≤' : '≥'} ${figure(value)}`,
      margin: isUpper ? value - own : own - value,
    }))
    .sort((a, b) => a.margin - b.margin)
  return strictest ? { limit: strictest.limit, isMet: strictest.margin >= 0 } : null
}
