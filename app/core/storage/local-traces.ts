/** A board's id is also that of its first room, and what is kept for a room must not pass to another. */
const KEY_STARTS = ['meshboard:view:', 'meshboard.timer.', 'meshboard.private.']

/** Removes a board's view, timer and private notes from `localStorage`. An heir gets those that it has none of. */
export function forgetLocalTraces(id: string, heirId?: string): void {
  try {
    for (const start of KEY_STARTS) {
      const value = localStorage.getItem(start + id)
      if (value !== null && heirId && localStorage.getItem(start + heirId) === null)
        localStorage.setItem(start + heirId, value)
      localStorage.removeItem(start + id)
    }
  } catch {
    // Where it is blocked, it holds nothing.
  }
}
