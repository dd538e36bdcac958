import { atom } from 'nanostores'

/** False while the tab is hidden, when nothing that comes can have been seen. */
export const isOnScreen = atom(!document.hidden)
document.addEventListener('visibilitychange', () => isOnScreen.set(!document.hidden))
