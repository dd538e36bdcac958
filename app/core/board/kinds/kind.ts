import type { Fields } from '../document/field'
import type { Figure, Look } from '../drawing/figure'
import type { Box } from '../geometry/bounds'
import type { PathSink } from '../geometry/path'
import type { ColorRole, Theme } from '../palette'
import type { Laid, Shape, ShapeData, ShapePatch } from '../shape'
import type { Style, StyleKey } from '../style'
import type { MeasureText } from '../text/fonts'
import type { TextBlock } from '../text/text-block'

export interface TextLayout {
  readonly label: TextBlock
  readonly caption?: TextBlock
  /** The shape's box, when its text changes it. */
  readonly box?: Box
}

/** The size that a shape's words need, at some width and depth of a layout. */
export type Fit = (shape: Shape, traits: Partial<Laid> & Pick<Laid, 'depth'>) => Pick<Box, 'width' | 'height'>

/** Places a container and all that it lays out. The shapes are as stored, and `childrenOf` gives them in no order. */
export type Arrange = (
  container: Shape,
  childrenOf: (parent: Shape) => Shape[],
  fit: Fit,
  place: (shape: Shape, laid: Laid) => void,
  widened?: Widened,
) => void

/** The only shape that has changed, where just its width has. What it does not hold stays where it is. */
export interface Widened {
  readonly shape: Shape
  /** Where it was, and where its container is. */
  readonly laid: Laid
  readonly parent: Laid
}

export interface Container {
  /** It is a slide and a page of a PDF, and takes in what is dropped on it. */
  readonly isFrame: boolean
  /** It takes in the shapes that it lays out when they are dropped on it. */
  readonly isStack?: true
  /** It holds others of its kind, as the branches of a mind map. */
  readonly isTree?: true
  /** Whether it decides where a child goes. */
  lays?(child: Pick<Shape, 'type'> & Partial<Shape>): boolean
  readonly arrange?: Arrange
}

/** All that is particular to one kind of shape. Coordinates are the shape's own, before any flip. */
export interface ShapeKind {
  name(): string
  /** The fields that it has beside the common ones. */
  readonly fields?: Partial<Fields<ShapeData>>
  /** How a new one looks until someone chooses otherwise. */
  readonly firstStyle?: Partial<Style>
  /** What a new one has, where a stored one means something else by leaving a field out. */
  readonly firstFields?: ShapePatch
  /** The size of a new one that is given none. */
  readonly firstSize?: Pick<Box, 'width' | 'height'>
  /** Present on the kinds that hold other shapes. */
  readonly container?: Container
  /** It is an outline with a label, and can be changed into any other such kind. */
  readonly isClosed?: true
  /** Its geometry is fetched when a board first has one, and it is then laid out again. */
  readonly arrivesLate?: true
  /** It is a grid of cells. */
  readonly hasRows?: true
  /** It cannot be turned or mirrored as a box. */
  readonly isUpright?: true
  /** A thought that someone signs. It can be written in private, sorted and voted on. */
  readonly isNote?: true
  /** It is only its text, which gives it its size, and without which it is nothing. */
  readonly isBareText?: true
  /** It is only a place for a thread, without which it is nothing. */
  readonly isPin?: true
  /** Its text is one line, which Enter ends. */
  readonly hasName?: true
  /** Drawing it ties its ends to the shapes that they meet. */
  readonly tiesEnds?: true
  /** Present where its fill is not the pale shade of a colour. */
  readonly fillRole?: ColorRole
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
  /** Present where its figures follow from its text: what stands for it in a picker. */
  sample?(shape: Shape, look: Look): Figure[]
  /** How far its paint can reach beyond its box. */
  reach(shape: Shape): number
  /** Present on the kinds that hold text. */
  layOut?(shape: Shape, measure: MeasureText): TextLayout
  /** Present where text does not take the shape's own colours. */
  textPaint?(shape: Shape, theme: Theme): string | null
  /** Present on the kinds that can hide what is under them: the paint that fills its outline, if any does. */
  cover?(shape: Shape, theme: Theme): string | null
  /** It looks the same in both themes, and so does whatever is drawn on it. */
  readonly isPaper?: true
  /** Present on the kinds that are drawn see-through. */
  readonly opacity?: number
}

/** The part of a table, a column or a mind map that is fetched when a board first has one. */
export type Form = Partial<
  Pick<ShapeKind, 'outline' | 'figures' | 'reach' | 'cover' | 'textPaint' | 'layOut'> &
    Pick<Container, 'arrange'>
>
