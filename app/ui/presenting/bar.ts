import { atom } from 'nanostores'

/** Whether this person has opened the workshop's bar. It also shows while they present. */
export const isBarOpen = atom(false)
/** While the bar is on screen it has the step, the timer, the pause and the hands, so no notice repeats them. */
export const isBarShown = atom(false)
