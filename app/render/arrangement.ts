import type { Board } from '../board/board'
import { isTranslation } from '../board/geometry/matrix'
import { compareDepth, type Shape } from '../board/shape'
import type { Overlay } from './overlay'
import type { Overrides } from './scene'
import { faded, movedCopy, uncropped } from './stand-ins'

/** Where each moving thing of an overlay is drawn. */
export interface Arrangement {
  /** For the board's own tiles, where shapes keep their place in the stacking order. */
  readonly overrides: Overrides
  /** Shapes above the board. */
  readonly floating: readonly Shape[]
  /** Stored shapes above the board, painted once and moved by the compositor. */
  readonly lifted: Overlay['lifted']
}

type Moving = Pick<Overlay, 'lifted' | 'drafts' | 'erased' | 'editingId' | 'croppingId'>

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

  constructor(private readonly board: Pick<Board, 'get' | 'getMany' | 'search' | 'preview'>) {}

  arrange({ lifted, drafts, erased, editingId, croppingId }: Moving): Arrangement {
    if (!lifted && drafts.length === 0) this.floats = false
    const hidden = [erased, lifted?.ids ?? NO_IDS, new Set(drafts.map(({ id }) => id))]
    const affordable = this.floats ? null : this.inPlace(lifted, drafts)
    this.floats = !affordable
    const inPlace = affordable?.some((shape) => this.needsDepth(shape, hidden)) ? affordable : null
    const floating = inPlace
      ? []
      : drafts.map((shape) => (shape.type === 'frame' ? faded(shape, FLOATING_FRAME_OPACITY) : shape))
    return {
      overrides: { hidden, extras: inPlace ?? [], editingId },
      floating: [...floating, ...this.wholePicture(croppingId, drafts)],
      lifted: inPlace ? null : lifted,
    }
  }

  private inPlace(lifted: Overlay['lifted'], drafts: readonly Shape[]): Shape[] | null {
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
      for (const near of [shape, ...board.search(shape)])
        cost += 1 + (near.ink?.length ?? 0) / INK_BYTES_PER_SHAPE
      if (cost > MAX_REPAINTED) return null
    }
    return shapes
  }

  /** A shape with nothing in front of it looks the same when it floats, which costs far less. */
  private needsDepth(shape: Shape, hidden: Overrides['hidden']): boolean {
    const isInFront = (other: Shape): boolean =>
      compareDepth(shape, other) < 0 && !hidden.some((ids) => ids.has(other.id))
    return shape.type === 'frame' || this.board.search(shape).some(isInFront)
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
