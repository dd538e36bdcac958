/**
 * Removes all that `localStorage` holds under a board's id: its view, its timer and any private notes. An heir
 * gets whichever of them it has none of.
 */
export function forgetLocalTraces(id: string, heirId?: string): void {
  try {
    for (const [key, value] of Object.entries<string>(localStorage)) {
      if (!key.endsWith(id)) continue
      const heirKey = heirId && key.slice(0, -id.length) + heirId
      if (heirKey && localStorage.getItem(heirKey) === null) localStorage.setItem(heirKey, value)
      localStorage.removeItem(key)
    }
  } catch {
    // Where it is blocked, it holds nothing.
  }
}
