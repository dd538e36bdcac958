import type { LiveInk } from '../core/board/activity'
import type { Bounds } from '../core/board/geometry/bounds'
import type { Matrix } from '../core/board/geometry/matrix'
import type { Point } from '../core/board/geometry/point'
import type { Polyline } from '../core/board/geometry/polyline'
import type { TurnedBox } from '../core/board/placement'
import type { Shape } from '../core/board/shape'

export interface Handle {
  readonly point: Point
  /** A corner is square, a `point` is on a line, a `midpoint` is fainter and adds one, and `crop` is a bracket. */
  readonly look: 'corner' | 'rotate' | 'point' | 'midpoint' | 'crop' | 'add'
}

/** Strokes that the eraser is cutting. The tiles go on showing them, and repaint only what it rubs. */
export interface Cuts {
  readonly strokes: readonly Shape[]
  /** The areas that have changed. Each move adds to the end. */
  readonly rubbed: readonly Bounds[]
  /** What to paint for a stored shape within some bounds. */
  leftOf(shape: Shape, bounds: Bounds): Shape[]
}

/** All that the editor shows on top of, or instead of, the settled shapes. Each part keeps its identity until it changes. */
export interface Overlay {
  /** Stored shapes that are shown under a matrix. The set is fixed for a gesture, and may be the whole board. */
  readonly lifted: { readonly ids: ReadonlySet<string>; readonly matrix: Matrix } | null
  /** Shapes that are not stored yet, or shown in place of the stored ones with their ids. Back to front. */
  readonly drafts: readonly Shape[]
  /** Stored shapes that are not shown, as the eraser passes over them. */
  readonly erased: ReadonlySet<string>
  readonly cuts: Cuts | null
  readonly ink: LiveInk | null
  /** The shape whose label the text editor is showing, so that the canvas leaves it out. */
  readonly editingId: string | null
  /** The image being cropped: its draft is shown over a faint copy of the whole picture. */
  readonly croppingId: string | null
  /** Shapes to trace thinly: the selection, when it is small, and what the pointer is over. */
  readonly outlined: readonly Shape[]
  /** What an arrow would bind to, or the frame that a drag would drop into. */
  readonly targets: readonly Shape[]
  readonly selectionBox: (TurnedBox & { readonly locked: boolean }) | null
  readonly handles: readonly Handle[]
  /** A selection box or lasso being drawn, as a polygon. */
  readonly brush: Polyline | null
  /** Snap lines, with a tick at each point. */
  readonly guides: readonly Polyline[]
  /** The eraser's tip; its radius is in pixels. */
  readonly eraser: { readonly point: Point; readonly radius: number } | null
  /** Search matches. */
  readonly marks: readonly Bounds[]
}

export const EMPTY_OVERLAY: Overlay = {
  lifted: null,
  drafts: [],
  erased: new Set(),
  cuts: null,
  ink: null,
  editingId: null,
  croppingId: null,
  outlined: [],
  targets: [],
  selectionBox: null,
  handles: [],
  brush: null,
  guides: [],
  eraser: null,
  marks: [],
}

/** The distance between grid lines, in board units. */
export const GRID_SIZE = 20
