import { atom, onMount } from 'nanostores'
import type { Deed } from '../../core/changes/changes'
import { language, t } from '../../core/language/translate'
import { ago } from '../home/wording'

const DAY = 86_400_000
const ROUGH_MILLISECONDS = 7 * 60_000

/** Changes every half minute, for whatever says how long ago something was. */
export const minute = atom(0)
onMount(minute, () => {
  const timer = setInterval(() => minute.set(minute.get() + 1), 30_000)
  return () => clearInterval(timer)
})

const DEED_NAMES: Readonly<Record<Deed, () => string>> = {
  deleted: () => t('Deleted'),
  added: () => t('Added'),
  restored: () => t('Brought back'),
  edited: () => t('Edited'),
  commented: () => t('Commented'),
  moved: () => t('Moved or resized'),
  voted: () => t('Got votes'),
  restyled: () => t('Restyled'),
}

export const deedsText = (deeds: readonly Deed[]): string =>
  deeds.map((deed) => DEED_NAMES[deed]()).join(' · ')

/** A stamp covers five minutes of work, so a time within those would often be wrong. */
export const roughlyAgo = (at: number): string =>
  Math.abs(Date.now() - at) < ROUGH_MILLISECONDS ? t('a moment ago') : ago(at)

export const namesText = (names: readonly string[]): string =>
  new Intl.ListFormat(language()).format(names.map((name) => name || t('Someone')))

/** The time today, the day within a week, and else the date. */
function dayOrTime(time: number): string {
  const [date, today] = [new Date(time), new Date().setHours(0, 0, 0, 0)]
  if (time >= today && time < today + DAY) return date.toLocaleTimeString(language(), { timeStyle: 'short' })
  if (time >= today - DAY && time < today)
    return new Intl.RelativeTimeFormat(language(), { numeric: 'auto' }).format(-1, 'day')
  if (time >= today - 6 * DAY && time < today) return date.toLocaleDateString(language(), { weekday: 'long' })
  const year = Math.abs(today - time) > 300 * DAY ? 'numeric' : undefined
  return date.toLocaleDateString(language(), { day: 'numeric', month: 'long', year })
}

/** "12 changes by 2 people since Tuesday". One person is named. */
export function summaryText(count: number, names: readonly string[], since: number): string {
  const when = dayOrTime(since)
  return names.length === 1
    ? t('{count, plural, one {# change} other {# changes}} by {name} since {when}', {
        count,
        name: namesText(names),
        when,
      })
    : t('{count, plural, one {# change} other {# changes}} by {people} people since {when}', {
        count,
        people: names.length,
        when,
      })
}

export const rivalriesText = (count: number): string =>
  t('{count, plural, one {# text was} other {# texts were}} rewritten in two ways', { count })
