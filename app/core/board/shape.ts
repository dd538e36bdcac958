import type { Bounds, Box } from './geometry/bounds'
import type { Point } from './geometry/point'
import type { Style } from './style'
import type { TextBlock } from './text/text-block'

/** Where a shape is. It changes as a whole: of two moves made at once, one wins. */
export interface Placement extends Box {
  /** Radians, clockwise about the centre. Always 0 for a frame, line or arrow. */
  readonly angle: number
  readonly flipX: boolean
  readonly flipY: boolean
  /** A text shape wraps at its width, instead of widening. */
  readonly wraps: boolean
  /** The points of a line or arrow, from `x` and `y`. An elbow with only its two ends finds its own way. */
  readonly points: readonly Point[] | null
  /** The frame that carries and clips it. */
  readonly frame: string | null
  /** The part of an image that shows, in shares of its size. */
  readonly crop: Box | null
}

/** Ties an arrow's end to a shape. */
export interface Binding {
  readonly shape: string
  /** In shares of the shape's width and height. */
  readonly anchor: Point
  /** The end sits on the anchor. Otherwise it points at the anchor and stops at the outline. */
  readonly exact: boolean
}

/** A picture kept outside the document, with its size in pixels. */
export interface ImageRef {
  readonly blob: string
  readonly width: number
  readonly height: number
}

/** One message of the thread on a shape. */
export interface Comment {
  readonly id: string
  readonly author: string
  readonly text: string
  /** Its place in the thread; the id breaks ties. Clocks may be wrong, so it is not a time. */
  readonly number: number
  /** Marked on each comment, so that a reply that crosses with a resolve keeps the thread open. */
  readonly resolved: boolean
}

export const PAPERS = ['plain', 'squared', 'lined', 'dotted'] as const

/** What can change after a shape is made. */
export interface ShapeProperties extends Placement, Style {
  /** A fractional index; the id breaks ties. */
  readonly order: string
  /** Innermost first. Groups are only these names, so they cannot form a cycle. */
  readonly groups: readonly string[]
  readonly locked: boolean
  readonly link: string | null
  readonly start: Binding | null
  readonly end: Binding | null
  /** The words of a text or note, a shape's label, or a frame's name. */
  readonly text: string
  /** The dots that it got in the last vote that it stood in. */
  readonly votes: number
  /** Oldest first. */
  readonly comments: readonly Comment[]
}

/** All that is stored about a shape. */
export interface ShapeData extends ShapeProperties {
  readonly id: string
  readonly type: string
  /** A stroke's packed samples; see `ink.ts`. */
  readonly ink: Uint8Array | null
  readonly image: ImageRef | null
  /** The name shown on a note. */
  readonly author: string
  /** A frame's ruling. */
  readonly paper: (typeof PAPERS)[number]
  /** Makes a hand-drawn look the same on every device. */
  readonly seed: number
  /** Fields from a later version, carried through copies. */
  readonly foreign: Readonly<Record<string, unknown>> | null
}

/**
 * A shape as it is drawn: checked, grown to fit its text, and with bound ends at their shapes.
 * Its bounds cover all that it paints. A change makes a new object, so a shape can key a cache.
 */
export interface Shape extends ShapeData, Bounds {
  readonly label: TextBlock | null
  /** Small print that cannot be edited. */
  readonly caption: TextBlock | null
  /** The corners that an elbow arrow turns, from `x` and `y`. */
  readonly course: readonly Point[] | null
  /** Its frame's box, when the shape sticks out of it. */
  readonly clip: Bounds | null
}

export type ShapePatch = Partial<ShapeProperties>
export type ShapeInput = Partial<ShapeData> & Pick<ShapeData, 'type'>
export type Writable<T> = { -readonly [Key in keyof T]: T[Key] }

/** Set far above real use. A stored value beyond one is not drawn, and an edit stops at it. */
export const LIMITS = {
  coordinate: 1e8,
  fontSize: 1e5,
  strokeWidth: 1e4,
  linePoints: 10_000,
  inkSamples: 50_000,
  textLength: 100_000,
  titleLength: 200,
  linkLength: 4096,
  groupDepth: 64,
  commentLength: 4000,
  comments: 1000,
  idLength: 64,
} as const

/** Back to front. Frames lie under everything, so that none can cover its own content. */
export function compareDepth(a: ShapeData, b: ShapeData): number {
  if ((a.type === 'frame') !== (b.type === 'frame')) return a.type === 'frame' ? -1 : 1
  if (a.order !== b.order) return a.order < b.order ? -1 : 1
  return a.id < b.id ? -1 : 1
}
