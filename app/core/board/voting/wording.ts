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
    .flatMap(({ label, count }) => Array<number>(count).fill(Number(label)))
    .filter(Number.isFinite)
  if (values.length === 0) return turnoutText(voters, round)
  const average = Math.round((values.reduce((sum, value) => sum + value) / values.length) * 10) / 10
  const median = ((values[(values.length - 1) >> 1] ?? 0) + (values[values.length >> 1] ?? 0)) / 2
  return `${turnoutText(voters, round)} · ${t('Average {average, number} · Median {median, number}', { average, median })}`
}
