import type { Bounds } from './geometry/bounds'
import type { Matrix } from './geometry/matrix'
import type { Point } from './geometry/point'
import { packInk, type InkSample } from './ink'
import type { ShapeInput } from './shape'
import type { Style } from './style'
import type { Letter } from './text/letters'

/** A stroke that is being drawn. Its samples only ever grow, and it becomes the shape with its id. */
export interface LiveInk extends Pick<Style, 'stroke' | 'strokeWidth' | 'opacity' | 'fixedWidth'> {
  readonly id: string
  readonly type: 'pen' | 'highlighter'
  /** The author's zoom, which says how finely the samples are worth keeping. */
  readonly zoom: number
  readonly samples: readonly InkSample[]
}

/** A gesture in progress, as others see it before it is committed. */
export type Gesture =
  | { readonly kind: 'ink'; readonly ink: LiveInk }
  /** Shapes on the move. `ids` lists the first few of them, and `bounds` covered all at the start. */
  | {
      readonly kind: 'transform'
      readonly ids: readonly string[]
      readonly bounds: Bounds
      readonly matrix: Matrix
    }
  /** A shape being made or reshaped, as `recordOf` writes it. `Board.preview` checks it. */
  | { readonly kind: 'shape'; readonly id: string; readonly record: Readonly<Record<string, unknown>> }

/** What someone has selected in a shape's text. Each end follows a letter, or is at the start. A letter's clock may be `LATEST`. */
export interface TextCaret {
  readonly id: string
  readonly start: Letter | null
  readonly end: Letter | null
}

/** What a person is doing, in board coordinates. A part keeps its identity until it changes. */
export interface Activity {
  readonly cursor: Point | null
  readonly view: Bounds | null
  /** The first few selected shapes. */
  readonly selection: readonly string[]
  readonly gesture: Gesture | null
  readonly caret?: TextCaret | null
}

/** How many ids an activity lists, so that it fits in a packet. */
export const MAX_ACTIVITY_IDS = 48

export const IDLE: Activity = { cursor: null, view: null, selection: [], gesture: null }

export function strokeFrom({ samples, zoom, ...stroke }: LiveInk): ShapeInput {
  return { ...stroke, ...packInk(samples, zoom) }
}
