import { t } from '../core/language/translate'

export interface KioskAddress {
  readonly settings: URLSearchParams
  /** Present when no link was given. After it, a reload starts a new board. */
  readonly forgetBoard?: () => void
}

const MAX_MINUTES = 7 * 24 * 60

/** How long a walk-up board waits before it starts afresh, or null if it is not one. */
export function resetMilliseconds(settings: URLSearchParams): number | null {
  const typed = settings.get('reset')
  if (typed === null) return null
  const minutes = Number(typed.replace(',', '.'))
  if (minutes > 0 && minutes <= MAX_MINUTES) return minutes * 60_000
  // Carrying on without it would show one visitor's work to the next.
  throw new Error(t('In this address, “reset” must be a number of minutes, such as reset=5.'))
}
