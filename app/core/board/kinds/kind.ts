import type { Figure, Look } from '../drawing/figure'
import type { Box } from '../geometry/bounds'
import type { PathSink } from '../geometry/path'
import type { Theme } from '../palette'
import type { Shape } from '../shape'
import type { StyleKey } from '../style'
import type { MeasureText } from '../text/fonts'
import type { TextBlock } from '../text/text-block'

export interface TextLayout {
  readonly label: TextBlock
  readonly caption?: TextBlock
  /** The shape's box, when its text changes it. */
  readonly box?: Box
}

/** All that is particular to one kind of shape. Coordinates are the shape's own, before any flip. */
export interface ShapeKind {
  name(): string
  /** The styles that have an effect on it. */
  readonly styles: readonly StyleKey[]
  /**
   * `solid` can be grabbed anywhere inside, and `hollow` only when it is filled or labelled. Arrows bind to
   * both. A `line` is placed by its points, and a `stroke` by its samples.
   */
  readonly body: 'solid' | 'hollow' | 'line' | 'stroke'
  /** Dragging a corner scales it evenly. */
  readonly keepsProportions?: true
  /** The path that is hit, bound to and highlighted. */
  outline(shape: Shape, path: PathSink): void
  figures(shape: Shape, look: Look): Figure[]
  /** How far its paint can reach beyond its box. */
  reach(shape: Shape): number
  /** Present on the kinds that hold text. */
  layOut?(shape: Shape, measure: MeasureText): TextLayout
  /** Present where text does not take the shape's own colours. */
  textPaint?(shape: Shape, theme: Theme): string | null
  /** Present on the kinds that are drawn see-through. */
  readonly opacity?: number
}
