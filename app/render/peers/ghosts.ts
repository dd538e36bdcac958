import type { Gesture } from '../../core/board/activity'
import type { Board } from '../../core/board/board'
import type { Shape } from '../../core/board/shape'
import type { Making } from '../handover'
import { faded, movedCopy } from '../stand-ins'
import type { Peer } from './peer'

const GHOST_OPACITY = 0.6

interface Haunt {
  readonly gesture: Gesture
  /** The stored shapes as they were when the gesture began. */
  readonly originals: ReadonlyMap<string, Shape | undefined>
  readonly ghosts: readonly Shape[]
}

function idsOf(gesture: Gesture): readonly string[] {
  return gesture.kind === 'transform' ? gesture.ids : gesture.kind === 'shape' ? [gesture.id] : []
}

const isSamePlace = (a: Shape | undefined, b: Shape | undefined): boolean =>
  a?.x === b?.x && a?.y === b?.y && a?.width === b?.width && a?.height === b?.height && a?.angle === b?.angle

/** Turns other people's gestures into shapes. Those of a gesture that has not changed keep their identity. */
export class Ghosts {
  private haunts = new Map<string, Haunt>()

  constructor(private readonly board: Pick<Board, 'get' | 'preview' | 'previewRecord'>) {}

  /** Faint copies of stored shapes that are on the move, and the new shapes that are being made. */
  of(peers: readonly Peer[]): { moving: Shape[]; making: Making<Shape>[] } {
    this.haunts = new Map(
      peers.flatMap(({ id, activity: { gesture } }) => (gesture ? [[id, this.haunt(id, gesture)]] : [])),
    )
    const [moving, making]: [Shape[], Making<Shape>[]] = [[], []]
    for (const { originals, ghosts } of this.haunts.values()) {
      for (const ghost of ghosts) {
        const original = originals.get(ghost.id)
        // A move can arrive before the end of its gesture, and would then be shown twice.
        if (!original) making.push({ id: ghost.id, item: ghost, isRemote: true })
        else if (isSamePlace(original, this.board.get(ghost.id))) moving.push(ghost)
      }
    }
    return { moving, making }
  }

  private haunt(peer: string, gesture: Gesture): Haunt {
    const last = this.haunts.get(peer)
    if (last?.gesture === gesture) return last
    const known = last && originOf(last.gesture) === originOf(gesture) ? last.originals : null
    const originals = known ?? new Map(idsOf(gesture).map((id) => [id, this.board.get(id)]))
    const ghosts = this.shapesOf(gesture, originals).flatMap((shape) =>
      shape && originals.get(shape.id) ? faded(shape, GHOST_OPACITY) : (shape ?? []),
    )
    return { gesture, originals, ghosts }
  }

  private shapesOf(gesture: Gesture, originals: Haunt['originals']): (Shape | null | undefined)[] {
    if (gesture.kind === 'ink') return []
    if (gesture.kind === 'shape') return [this.board.previewRecord(gesture.id, gesture.record)]
    return [...originals.values()].map((shape) => shape && movedCopy(this.board, shape, gesture.matrix))
  }
}

/** The same throughout one gesture. */
function originOf(gesture: Gesture): string {
  return JSON.stringify([idsOf(gesture), gesture.kind === 'transform' && gesture.bounds])
}
