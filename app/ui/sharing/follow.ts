import { atom } from 'nanostores'

/** Starts following a person's tab. Null until the workshop's code has arrived. */
export const follow = atom<((channel: string) => void) | null>(null)
