import { t } from '../../language/translate'
import type { Round } from './rounds'

export const turnoutText = (count: number, { spec }: Pick<Round, 'spec'>): string =>
  spec.kind === 'dots'
    ? t('{count, plural, one {# person has voted} other {# people have voted}}', { count })
    : t('{count, plural, one {# answer} other {# answers}}', { count })

export const shareText = (count: number, { voters }: Round): string =>
  t('{percent}%', { percent: Math.round((100 * count) / (voters || 1)) })

/** How many answered, and for a scale or an estimate where they lie. A card with no number is in neither figure. */
export function figuresLine(round: Round): string {
  const { spec, voters, results } = round
  if (voters === null) return ''
  const numbered = spec.kind === 'scale' || spec.kind === 'cards' ? results : []
  const values = numbered
    .map(({ label, count }) => ({ value: Number(label), count }))
    .filter(({ value }) => Number.isFinite(value))
  const total = values.reduce((sum, { count }) => sum + count, 0)
  if (total === 0) return turnoutText(voters, round)
  const sum = values.reduce((sum, { value, count }) => sum + value * count, 0)
  const average = Math.round((sum / total) * 10) / 10
  const valueAt = (place: number): number => values.find(({ count }) => (place -= count) < 0)?.value ?? 0
  const median = (valueAt(Math.floor((total - 1) / 2)) + valueAt(Math.floor(total / 2))) / 2
  return `${turnoutText(voters, round)} · ${t('Average {average, number} · Median {median, number}', { average, median })}`
}
