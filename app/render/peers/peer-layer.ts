import type { Board } from '../../core/board/board'
import type { Shape } from '../../core/board/shape'
import { Handover } from '../handover'
import { Ghosts } from './ghosts'
import type { Peer } from './peer'
import { PeerMarks } from './peer-marks'

/** What the stage needs only once someone else is on the board. */
export class PeerLayer {
  readonly marks: PeerMarks
  readonly handover: Handover<Shape>
  private readonly ghosts: Ghosts

  constructor(parent: HTMLElement, group: SVGGElement, board: Board) {
    this.marks = new PeerMarks(parent, group, board)
    this.handover = new Handover((id) => !!board.get(id))
    this.ghosts = new Ghosts(board)
  }

  /** The shapes that others are moving or making. `isPainted` says that the tiles are up to date. */
  shapesOf(peers: readonly Peer[], isPainted: boolean, now: number): Shape[] {
    const { moving, making } = this.ghosts.of(peers)
    return [...moving, ...this.handover.update(making, isPainted, now).map(({ item }) => item)]
  }
}
