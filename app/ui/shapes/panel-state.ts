import { atom } from 'nanostores'

/** The panel opens where it was left. */
export const panelTab = atom<'shapes' | 'library'>('shapes')

/** Counts this tab's changes to My library. */
export const ownRevision = atom(0)
