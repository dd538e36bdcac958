import { t } from '../core/language/translate'
import type { ScreenControl } from '../core/screens/control'
import { LOOP_SECONDS, MAX_RESET_MINUTES } from '../core/screens/show'
import type { Tour } from './wall'

export interface KioskAddress {
  readonly settings: URLSearchParams
  /** Present when no link was given. After it, a reload starts a new board. */
  readonly forgetBoard?: () => void
  /** Present at `/screen`. */
  readonly screen?: ScreenControl
}

/** How long a walk-up board waits before it starts afresh, or null if it is not one. */
export function resetMilliseconds(settings: URLSearchParams): number | null {
  const typed = settings.get('reset')
  if (typed === null) return null
  const minutes = Number(typed.replace(',', '.'))
  if (minutes > 0 && minutes <= MAX_RESET_MINUTES) return minutes * 60_000
  // Carrying on without it would show one visitor's work to the next.
  throw new Error(t('In this address, “reset” must be a number of minutes, such as reset=5.'))
}

/** The frame that a wall stays on, or the loop that it goes through. */
export function tourOf({ settings, screen }: KioskAddress): Tour {
  const typed = settings.get('loop')
  const seconds = Number(typed?.replace(',', '.'))
  if (typed !== null && !(seconds >= LOOP_SECONDS.min && seconds <= LOOP_SECONDS.max))
    throw new Error(t('In this address, “loop” must be a number of seconds from 3 up, such as loop=20.'))
  return {
    frame: settings.get('frame') ?? undefined,
    milliseconds: seconds * 1000 || undefined,
    isWhole: settings.has('whole'),
    onLap: screen?.nextBoard,
  }
}
