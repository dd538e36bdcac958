import type { Lacking } from '../../browser/storage/backup-record'
import { language, t } from '../../core/language/translate'

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const
const DAY = 86_400_000
const WEEK = 7 * DAY

export const titleOf = ({ title }: { title: string }): string => title || t('Untitled board')

export const dateAndTime = (time: number): string =>
  new Date(time).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' })

/** "5 minutes ago", or the date once that says more. */
export function ago(time: number): string {
  const age = Date.now() - time
  // A time in the future was noted by a wrong clock.
  if (age > WEEK || age < -DAY) return new Date(time).toLocaleDateString(language(), { dateStyle: 'medium' })
  const [unit, length] = UNITS.find(([, milliseconds]) => age >= milliseconds) ?? []
  if (!unit) return t('just now')
  return new Intl.RelativeTimeFormat(language()).format(-Math.floor(age / length), unit)
}

export const describeLacking = ({ count, titles }: Lacking): string =>
  t(
    'The backup lacks {count, plural, one {# picture} other {# pictures}} that this device does not have, from: {titles}. Open each board while someone who has them is online, and back up again.',
    { count, titles },
  )
