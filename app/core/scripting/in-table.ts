import type { Shape } from '../board/shape'

/** A script sees a cell only as part of its table's rows. */
export const isInTable = ({ slot, frame }: Shape): boolean => slot !== null && frame !== null
