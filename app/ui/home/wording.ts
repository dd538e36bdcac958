import { language, t } from '../../core/language/translate'

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const
const WEEK = 7 * 86_400_000

export const titleOf = ({ title }: { title: string }): string => title || t('Untitled board')

export const dateAndTime = (time: number): string =>
  new Date(time).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' })

/** "5 minutes ago", or the date once that says more. */
export function ago(time: number): string {
  const age = Date.now() - time
  if (age > WEEK) return new Date(time).toLocaleDateString(language(), { dateStyle: 'medium' })
  const [unit, length] = UNITS.find(([, milliseconds]) => age >= milliseconds) ?? []
  if (!unit) return t('just now')
  return new Intl.RelativeTimeFormat(language()).format(-Math.floor(age / length), unit)
}
