import type { Board } from '../core/board/board'
import { changesInk } from '../core/board/drawing/backdrops'
import { isTranslation } from '../core/board/geometry/matrix'
import { isFrame, kindOf } from '../core/board/kinds'
import type { Theme } from '../core/board/palette'
import { compareDepth, type Shape } from '../core/board/shape'
import type { Overlay } from './overlay'
import type { Overrides } from './scene'
import { faded, movedCopy, uncropped } from './stand-ins'

/** Where each moving thing of an overlay is drawn. */
export interface Arrangement {
  /** For the board's own tiles. */
  readonly overrides: Overrides
  /** Shapes that keep their place in the stacking order. */
  readonly inPlace: readonly Shape[]
  /** Shapes above the board. */
  readonly floating: readonly Shape[]
  /** Stored shapes above the board, painted once and moved by the compositor. */
  readonly lifted: Overlay['lifted']
}

const MOVING_PARTS = ['lifted', 'drafts', 'erased', 'cuts', 'editingId', 'croppingId'] as const
type Moving = Pick<Overlay, (typeof MOVING_PARTS)[number]>

export const isArrangedAlike = (a: Moving, b: Moving): boolean =>
  MOVING_PARTS.every((part) => a[part] === b[part])

const NO_IDS: ReadonlySet<string> = new Set()
/** Moving shapes stay among the others while a frame has no more than this many to repaint. */
const MAX_REPAINTED = 60
/** A stroke of this many bytes takes as long to paint as one more plain shape. */
const INK_BYTES_PER_SHAPE = 400
const UNCROPPED_OPACITY = 0.3
/** A floating frame would hide its own content. */
const FLOATING_FRAME_OPACITY = 0.35

/** Chooses between the true stacking order, where it matters and is cheap, and floating above the board. */
export class Arranger {
  /** Once a gesture has met a crowd it goes on floating, or its shapes would flicker between depths. */
  private floats = false
  /** Once it has passed under something it stays in place, which saves painting it aloft again. */
  private hasNeededDepth = false

  constructor(
    private readonly board: Pick<Board, 'get' | 'getMany' | 'search' | 'preview'>,
    private readonly theme: () => Theme = () => 'light',
  ) {}

  arrange({ lifted, drafts, erased, cuts, editingId, croppingId }: Moving): Arrangement {
    if (!lifted && drafts.length === 0) this.floats = this.hasNeededDepth = false
    const hidden = [erased, lifted?.ids ?? NO_IDS, new Set(drafts.map(({ id }) => id))]
    const affordable = this.floats ? null : this.affordable(lifted, drafts, hidden)
    this.floats = !affordable
    // Lifted shapes with nothing in front of them look the same when the compositor moves them. But arrows
    // that trail from them are painted on each move in any case, and that is quicker in place.
    const inPlace = !lifted || drafts.length > 0 || this.hasNeededDepth ? affordable : null
    const floating = inPlace
      ? []
      : drafts.map((shape) => (isFrame(shape) ? faded(shape, FLOATING_FRAME_OPACITY) : shape))
    return {
      overrides: { hidden, cuts, editingId },
      inPlace: inPlace ?? [],
      floating: [...floating, ...this.wholePicture(croppingId, drafts)],
      lifted: inPlace ? null : lifted,
    }
  }

  private affordable(
    lifted: Overlay['lifted'],
    drafts: readonly Shape[],
    hidden: Overrides['hidden'],
  ): Shape[] | null {
    const { board } = this
    if (drafts.length + (lifted?.ids.size ?? 0) > MAX_REPAINTED) return null
    if (lifted && !isTranslation(lifted.matrix)) return null
    const shapes = drafts.map((draft) => this.atDepth(draft))
    if (lifted) {
      const carried = board.getMany(lifted.ids)
      // Only the lifted layer clips a frame's content as it moves.
      if (carried.some((shape) => shape.clip && lifted.ids.has(shape.frame ?? ''))) return null
      shapes.push(...carried.flatMap((shape) => movedCopy(board, shape, lifted.matrix) ?? []))
    }
    let cost = 0
    for (const shape of shapes) {
      const still = board.search(shape).filter((other) => !hidden.some((ids) => ids.has(other.id)))
      const inFront = still.filter((other) => compareDepth(shape, other) < 0)
      // Ink changes colour as it passes over a note or a picture, so it cannot be painted just once.
      const isRecoloured = !kindOf(shape).isPaper && still.some((other) => changesInk(other, this.theme()))
      this.hasNeededDepth ||= inFront.length > 0 || isFrame(shape) || isRecoloured
      for (const near of [shape, ...inFront]) cost += 1 + (near.ink?.length ?? 0) / INK_BYTES_PER_SHAPE
      if (cost > MAX_REPAINTED) return null
    }
    return shapes
  }

  /** A shape that is being made has no order yet, and will be put in front. */
  private atDepth(draft: Shape): Shape {
    return this.board.get(draft.id) ? draft : { ...draft, order: '~' }
  }

  private wholePicture(id: string | null, drafts: readonly Shape[]): Shape[] {
    const image = id === null ? undefined : (drafts.find((draft) => draft.id === id) ?? this.board.get(id))
    const whole = image && uncropped(this.board, image)
    return whole ? [faded(whole, UNCROPPED_OPACITY)] : []
  }
}
