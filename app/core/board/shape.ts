import type { Bounds, Box } from './geometry/bounds'
import type { Point } from './geometry/point'
import type { Style } from './style'
import type { Letters } from './text/letters'
import type { Run } from './text/runs'
import type { TextBlock } from './text/text-block'

/** Where a shape is. It changes as a whole, with some of its kind's own fields: of two moves made at once, one wins. */
export interface Placement extends Box {
  /** Radians, clockwise about the centre. Always 0 for a kind that stays upright. */
  readonly angle: number
  readonly flipX: boolean
  readonly flipY: boolean
  /** The container that carries it. */
  readonly frame: string | null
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
  /** Only a page of a PDF has these: the blobs that it shares with other pages, such as their fonts. */
  readonly parts?: readonly string[]
}

/** The hashes of all that a shape's picture is made of. */
export const blobsOf = (shape?: Partial<Pick<ImageFields, 'image'>> | null): string[] =>
  shape?.image ? [shape.image.blob, ...(shape.image.parts ?? [])] : []

/** One message of the thread on a shape. */
export interface Comment {
  readonly id: string
  readonly author: string
  readonly text: string
  /** Its place in the thread; the id breaks ties. Clocks may be wrong, so it is not a time. */
  readonly number: number
  /** Marked on each comment, so that a reply that crosses with a resolve keeps the thread open. */
  readonly resolved: boolean
  /** Milliseconds since 1970, by its writer's clock. Format 1 kept none. */
  readonly at?: number
  readonly edited?: boolean
}

export const PAPERS = ['plain', 'squared', 'lined', 'dotted', 'axes'] as const

/** The fields that shapes of every kind have. */
export interface CommonFields extends Placement, Style {
  readonly type: string
  /** A fractional index; the id breaks ties. */
  readonly order: string
  /** Innermost first. Groups are only these names, so they cannot form a cycle. */
  readonly groups: readonly string[]
  readonly locked: boolean
  readonly link: string | null
  /** Makes a hand-drawn look the same on every device. */
  readonly seed: number
  /** The words of a text or note, a shape's label, or a frame's name. */
  readonly text: string
  /** The text's formatting, if it has any. */
  readonly runs: readonly Run[] | null
  /** The identities of the text's letters. Versions keep them; files and copies do not. */
  readonly letters: Letters | null
  /** The dots that it got in the latest vote. */
  readonly votes: number
  /** Oldest first. */
  readonly comments: readonly Comment[]
}

export interface LineFields {
  /** From `x` and `y`. An elbow with only its two ends finds its own way. */
  readonly points: readonly Point[] | null
  readonly start: Binding | null
  readonly end: Binding | null
  /** How far along the line its label was put, from 0 to 1. */
  readonly labelAt: number | null
}

export interface StrokeFields {
  /** Packed samples; see `ink.ts`. */
  readonly ink: Uint8Array | null
}

export interface ImageFields {
  readonly image: ImageRef | null
  /** The part that shows, in shares of its size. */
  readonly crop: Box | null
}

/** An icon's geometry. A shape holds its own, so that it shows where the picker's files cannot be had. */
export interface IconArt {
  readonly name: string
  /** In its own units. */
  readonly width: number
  readonly height: number
  /** See `kinds/icon-layers.ts`. */
  readonly layers: string
}

export interface IconFields {
  readonly icon: IconArt | null
}

export interface TextFields {
  /** It wraps at its width, instead of widening. */
  readonly wraps: boolean
  /** It is a hint, as on a template, which the summary leaves out. */
  readonly skipped: boolean
}

export interface NoteFields {
  readonly author: string
  readonly tags: readonly string[]
  /** The name of whoever it is given to. */
  readonly person: string
}

export interface FrameFields {
  readonly paper: (typeof PAPERS)[number]
  /** It hides what sticks out of it. */
  readonly clips: boolean
  /** A fractional index for its place among slides, once someone has chosen one. */
  readonly page: string | null
  /** Presentations leave it out. */
  readonly skipped: boolean
  /** Guests do not see what it holds. */
  readonly covered: boolean
  /** The agenda's steps that take place in it. `core/agenda` reads them. */
  readonly steps: readonly StoredStep[]
}

export type StoredStep = Readonly<Record<string, unknown>> & { readonly id: string }

export interface CellFields {
  /** Fractional indexes, which name its row and column, and order them until they are moved. */
  readonly slot: readonly [row: string, column: string] | null
  /** Where its row and its column have been moved to. */
  readonly rowOrder: string | null
  readonly columnOrder: string | null
}

export interface TableFields {
  /** Its first row is a header. */
  readonly header: boolean
}

export interface TopicFields {
  /** The topics below it are hidden. */
  readonly folded: boolean
  /** As a main branch, it is to the left of the map's middle. */
  readonly onLeft: boolean
}

/** Each kind declares which of these it has. On a shape of another kind they read as their defaults. */
type KindFields = LineFields &
  StrokeFields &
  ImageFields &
  IconFields &
  TextFields &
  NoteFields &
  FrameFields &
  CellFields &
  TableFields &
  TopicFields

/** All that is stored about a shape. */
export interface ShapeData extends CommonFields, KindFields {
  readonly id: string
  /** Fields that its kind does not have in this version, carried through copies. */
  readonly foreign: Readonly<Record<string, unknown>> | null
}

/** A shape's part in the layout of a table, a column or a mind map. */
export interface Laid extends Box {
  /** 0 for the container itself. 1 for a header's cell, a card or a main branch, and more for the rest. */
  readonly depth: number
  /** A column's cards, or the topics that are folded away below this one. */
  readonly count?: number
  /** Where a topic's line meets the topic above it, from `x` and `y`. */
  readonly stem?: Point
  /** That of a topic's branch. */
  readonly colour?: string
  /** It is in a folded branch: on the board, but neither drawn nor found by place. */
  readonly isHidden?: true
}

/** What is worked out on reading. The bounds cover all that a shape paints. */
export interface Derived extends Bounds {
  readonly label: TextBlock | null
  /** Small print that cannot be edited. */
  readonly caption: TextBlock | null
  /** The corners that an elbow arrow turns, from `x` and `y`. */
  readonly course: readonly Point[] | null
  /** Its containers' box, when the shape sticks out of it. */
  readonly clip: Bounds | null
  /** The size that a person gave it, when text or a layout has made it another. */
  readonly chosen: { readonly width: number; readonly height: number } | null
  readonly laid: Laid | null
  /** For a container, how many others hold it. All else is in `CONTENT_LAYER`, above them. */
  readonly layer: number
}

/**
 * A shape as it is drawn: checked, grown to fit its text, and with bound ends at their shapes.
 * A change makes a new object, so a shape can key a cache.
 */
export interface Shape extends ShapeData, Derived {}

export type ShapePatch = Partial<Omit<ShapeData, 'id' | 'foreign' | 'letters'>>
export type ShapeInput = Partial<ShapeData & Pick<Derived, 'chosen' | 'laid'>> & Pick<ShapeData, 'type'>
export type NamedInput = ShapeInput & { readonly id: string }
export type Writable<T> = { -readonly [Key in keyof T]: T[Key] }

/** Set far above real use. A stored value beyond one is not drawn, and an edit stops at it. */
export const LIMITS = {
  pageParts: 256,
  coordinate: 1e8,
  fontSize: 1e5,
  strokeWidth: 1e4,
  linePoints: 10_000,
  inkSamples: 50_000,
  textLength: 100_000,
  iconLength: 24_000,
  runs: 10_000,
  titleLength: 200,
  nameLength: 200,
  linkLength: 4096,
  tags: 20,
  steps: 100,
  groupDepth: 64,
  containerDepth: 64,
  /** Leaves room for the frames around a mind map. */
  topicDepth: 32,
  commentLength: 4000,
  comments: 1000,
  idLength: 64,
} as const

export const CONTENT_LAYER = 1000

/** Whether its container decides where it is. */
export const isPlaced = ({ laid }: Shape): boolean => !!laid?.depth

/** Back to front. Containers lie under everything, outermost first, so that none can cover its own content. */
export function compareDepth(a: Shape, b: Shape): number {
  return a.layer - b.layer || compareOrder(a, b)
}

/** Also the order of a column's cards, and of the topics below one topic. */
export function compareOrder(a: Shape, b: Shape): number {
  if (a.order !== b.order) return a.order < b.order ? -1 : 1
  return a.id < b.id ? -1 : 1
}
