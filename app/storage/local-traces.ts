/** Removes all that `localStorage` holds under a board's id: its view, its timer and any private notes. */
export function forgetLocalTraces(id: string): void {
  try {
    for (const key of Object.keys(localStorage)) if (key.endsWith(id)) localStorage.removeItem(key)
  } catch {
    // Where it is blocked, it holds nothing.
  }
}
