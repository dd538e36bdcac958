import type { Trace } from '../geometry/path'
import type { Backdrop } from '../palette'

/** One path of a shape, in its own coordinates: filled (non-zero), then stroked with round caps and joins. */
export interface Figure {
  readonly trace: Trace
  /** Hex colours. */
  readonly fill: string | null
  readonly stroke: string | null
  readonly strokeWidth: number
  readonly dashes: readonly number[]
}

/** How a shape is being looked at. */
export interface Look extends Backdrop {
  /** Pixels per board unit. Detail too fine to see at this scale is left out; Infinity keeps all. */
  readonly scale: number
}

/** Anything larger is drawn in straight pieces: a browser takes many seconds to stroke curves of that size. */
export const MAX_CURVED_SPAN = 1e6

const SOLID: readonly number[] = []

export function filled(trace: Trace, fill: string | null): Figure {
  return { trace, fill, stroke: null, strokeWidth: 0, dashes: SOLID }
}

export function stroked(trace: Trace, stroke: string | null, strokeWidth: number, dashes = SOLID): Figure {
  return { trace, fill: null, stroke, strokeWidth, dashes }
}
