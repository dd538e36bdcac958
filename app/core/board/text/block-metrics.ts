import type { Alignment } from '../style'
import { isListed, type BlockFormat } from './paragraphs'

/** How a kind of paragraph is set. Lengths are in ems of the text's own size. */
export interface BlockMetrics {
  readonly scale: number
  readonly isBold?: true
  readonly isMono?: true
  /** The room before and after each line. */
  readonly inset: number
  readonly outset: number
  /** The room above and below the whole block. */
  readonly padding: number
  /** Present where the shape's alignment does not hold. */
  readonly align?: Alignment
}

export const LIST_INSET = 1.4
export const CODE_SCALE = 0.875
/** The maths font has smaller letters than the others. */
export const FORMULA_SCALE = 1.15
/** The room that a formula keeps above and below it, in its own ems. */
export const FORMULA_MARGIN = 0.1

const PLAIN: BlockMetrics = { scale: 1, inset: 0, outset: 0, padding: 0 }
const METRICS: Partial<Record<NonNullable<BlockFormat['block']>, BlockMetrics>> = {
  heading1: { ...PLAIN, scale: 1.6, isBold: true, padding: 0.1 },
  heading2: { ...PLAIN, scale: 1.3, isBold: true, padding: 0.1 },
  heading3: { ...PLAIN, scale: 1.1, isBold: true, padding: 0.1 },
  code: { scale: CODE_SCALE, isMono: true, inset: 0.5, outset: 0.5, padding: 0.55, align: 'start' },
  math: { ...PLAIN, padding: 0.3, align: 'center' },
}

export function metricsOf(format: BlockFormat): BlockMetrics {
  if (isListed(format)) return { ...PLAIN, inset: LIST_INSET * (1 + (format.indent ?? 0)), align: 'start' }
  return (format.block && METRICS[format.block]) ?? PLAIN
}
