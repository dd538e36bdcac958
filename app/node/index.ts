import { openBoard as open } from './open-board'
import type * as Published from './published'

/** A type error here means that published.d.ts promises what the code does not do, or lacks one of its methods. */
export const openBoard: typeof Published.openBoard = open
true satisfies keyof Awaited<ReturnType<typeof open>> extends keyof Published.Meshboard ? true : false
