import type { Figure } from '../drawing/figure'
import type { Box } from '../geometry/bounds'
import type { Backdrop } from '../palette'
import type { Alignment, Style } from '../style'
import type { Face } from './fonts'
import type { Run, TextFormat } from './runs'

export interface TextStyle extends Pick<Style, 'font' | 'fontSize' | 'lineHeight' | 'align'> {
  readonly runs?: readonly Run[] | null
}

/** A move, a straight line or a cubic curve. */
export type Segment =
  | readonly ['M' | 'L', x: number, y: number]
  | readonly ['C', x1: number, y1: number, x2: number, y2: number, x: number, y: number]

/** A typeset formula, in ems from the left end of its baseline. */
export interface Formula {
  readonly width: number
  readonly ascent: number
  readonly descent: number
  readonly outlines: readonly (readonly Segment[])[]
  /** What the maths font has no outlines for, such as Japanese in `\text`. */
  readonly letters: readonly { text: string; x: number; y: number; size: number; width: number }[]
}

/** A stretch of a line in one format and one direction. */
export interface Span extends Face {
  /** Where it starts in the text. */
  readonly from: number
  readonly text: string
  /** From the line's left edge. */
  readonly x: number
  readonly width: number
  readonly fontSize: number
  readonly rtl: boolean
  readonly format: TextFormat
  readonly formula?: Formula
}

/** What a line of formatted text has beyond a plain one. */
export interface LineFormat extends Pick<TextFormat, 'block'> {
  /** From left to right. */
  readonly spans: readonly Span[]
  /** The room that it leaves before its letters. */
  readonly inset: number
  readonly align: Alignment
  /** On the first line of a list's item: how deep that is, and its number as written, if it has one. */
  readonly item?: { readonly indent: number; readonly number: string; readonly numberWidth: number }
}

export interface BrokenLine {
  /** Where it starts in the text. */
  readonly from: number
  readonly text: string
  readonly width: number
  readonly rtl: boolean
  readonly height: number
  /** From its top to its baseline. */
  readonly ascent: number
  readonly format?: LineFormat
}

/** Text broken into lines, not yet given a place. */
export interface Paragraphs {
  readonly style: TextStyle
  readonly lines: readonly BrokenLine[]
  readonly width: number
  readonly height: number
  readonly wraps: boolean
}

export interface TextLine extends BrokenLine {
  /** Its left edge, in the shape's own coordinates, whichever way it reads. */
  readonly x: number
  readonly baseline: number
}

/**
 * Laid-out text. Its box, in the shape's own coordinates, is the one that its lines are aligned in. It is plain
 * data, so that it can be sent to a worker.
 */
export interface TextBlock extends Box, Omit<TextStyle, 'runs'> {
  readonly lines: readonly TextLine[]
  /** Whether the box's width limits the lines. */
  readonly wraps: boolean
}

/** The hex colour of a text's plain letters, and what they lie on. */
export interface TextInk extends Backdrop {
  readonly paint: string
}

/** Letters that are drawn in one go. */
export interface Words extends Face {
  /** Where they start in the text. Null for those that are not in it, such as a list's numbers. */
  readonly from: number | null
  readonly text: string
  readonly x: number
  readonly baseline: number
  readonly width: number
  readonly fontSize: number
  readonly rtl: boolean
  readonly paint: string
  readonly link?: string
}

/** All that the canvas, the editor or an export draws for a text. The words go on top. */
export interface TextDrawing {
  readonly figures: readonly Figure[]
  readonly words: readonly Words[]
}
