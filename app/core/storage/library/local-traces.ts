import type { Store } from '../store'

export const PRIVATE_NOTES_KEY = 'meshboard.private.'
export const SEEN_KEY = 'meshboard.seen.'

/** A board's id is also that of its first room, and what is kept for a room must not pass to another. */
const KEY_STARTS = ['meshboard:view:', 'meshboard.timer.', PRIVATE_NOTES_KEY, SEEN_KEY]

/** Removes a board's view, timer, private notes and what was seen of it from the settings. An heir gets those that it has none of. */
export function forgetLocalTraces({ settings }: Pick<Store, 'settings'>, id: string, heirId?: string): void {
  try {
    for (const start of KEY_STARTS) {
      const value = settings.getItem(start + id)
      if (value !== null && heirId && settings.getItem(start + heirId) === null)
        settings.setItem(start + heirId, value)
      settings.removeItem(start + id)
    }
  } catch {
    // Where it is blocked, it holds nothing.
  }
}
