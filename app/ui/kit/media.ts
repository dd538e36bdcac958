import { atom, type ReadableAtom } from 'nanostores'

function matching(query: string): ReadableAtom<boolean> {
  const list = matchMedia(query)
  const matches = atom(list.matches)
  list.addEventListener('change', () => matches.set(list.matches))
  return matches
}

export const prefersDark = matching('(prefers-color-scheme: dark)')
export const reducedMotion = matching('(prefers-reduced-motion: reduce)')
export const isTouch = matching('(pointer: coarse)')
/** A phone, either way up, or a window as small as one. */
export const isCompact = matching('(max-width: 719px), (max-height: 479px)')
/** Those, and an upright tablet: too small for the undo buttons beside a whole toolbar. */
export const isNarrow = matching('(max-width: 859px), (max-height: 479px)')
/** A phone on its side. */
export const isShort = matching('(max-height: 479px)')
/** There is room between the two ends of the header. */
export const isWide = matching('(min-width: 1240px)')
