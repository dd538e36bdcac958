import { language, t } from '../../core/language/translate'
import { obstacleToHolding } from '../../core/sharing/until-held'
import type { Status } from '../../core/sync/status'

const DAY = 24 * 3600_000

const dateOf = (time: number, parts: Intl.DateTimeFormatOptions): string =>
  new Intl.DateTimeFormat(language(), parts).format(time)

/** A weekday and a time for a moment within six days of now, and otherwise a date. */
function momentOf(time: number, now: number): string {
  return Math.abs(time - now) < 6 * DAY
    ? dateOf(time, { weekday: 'long', hour: 'numeric', minute: '2-digit' })
    : dateOf(time, { day: 'numeric', month: 'long' })
}

/** In one line, whether the board's link opens while everyone is away. */
export function describeHold(status: Status, isOut: boolean, now = Date.now()): string {
  const { hold } = status
  if (hold.name === 'held') {
    const values = { date: momentOf(now + hold.milliseconds, now), count: hold.missingPictures }
    return hold.missingPictures > 0
      ? t(
          'Opens without you until {date}, with {count, plural, one {# picture} other {# pictures}} missing',
          values,
        )
      : t('Opens without you until {date}', values)
  }
  if (hold.name === 'sending' && hold.pictures > 0)
    return t('Sending {count, plural, one {# picture} other {# pictures}}…', { count: hold.pictures })
  if (hold.name === 'sending') return t('Sending the latest changes…')
  return obstacleToHolding(status, isOut) ?? t('Calling the server.')
}

export const describeSolitude = (inStepAt: number | undefined, now = Date.now()): string =>
  inStepAt ? t('Only you. Last in step on {date}', { date: momentOf(inStepAt, now) }) : t('Only you')
