import type { Board } from '../../core/board/board'
import { cornersOf } from '../../core/board/geometry/bounds'
import { applyMatrix } from '../../core/board/geometry/matrix'
import { pathData, traceCorners } from '../../core/board/geometry/path'
import { paintOf, type Theme } from '../../core/board/palette'
import type { Shape } from '../../core/board/shape'
import { boardToScreen, type Camera } from '../camera'
import { appendSvg, setAttribute } from '../elements'
import { outlineTracing, type Tracing } from '../marks/tracing'
import { PeerCaret } from './caret'
import { Cursor } from './cursor'
import type { Peer } from './peer'

interface Marks {
  readonly cursor: Cursor
  readonly group: SVGGElement
  readonly selection: Tracing<Shape>
  readonly caret: PeerCaret
  readonly dragBox: SVGPathElement
}

const isAtWork = ({ activity: { cursor, selection, gesture, caret } }: Peer): boolean =>
  !!(cursor || gesture || caret) || selection.length > 0

/** Other people's cursors and selections, and the box around what each of them is dragging. */
export class PeerMarks {
  private readonly marks = new Map<string, Marks>()
  private readonly reducedMotion = matchMedia('(prefers-reduced-motion: reduce)')

  constructor(
    private readonly parent: HTMLElement,
    private readonly group: SVGGElement,
    private readonly board: Pick<Board, 'get' | 'getMany' | 'offsetAfter' | 'measure'>,
  ) {}

  /** Returns whether a cursor is still gliding. */
  show(all: readonly Peer[], camera: Camera, theme: Theme, now: number): boolean {
    const peers = all.filter(isAtWork)
    for (const [id, { cursor, group }] of this.marks) {
      if (peers.some((peer) => peer.id === id)) continue
      cursor.remove()
      group.remove()
      this.marks.delete(id)
    }
    return peers.filter((peer) => this.showOne(peer, camera, theme, now)).length > 0
  }

  private showOne({ id, name, color, activity }: Peer, camera: Camera, theme: Theme, now: number): boolean {
    const { cursor, group, selection, dragBox, caret } = this.marks.get(id) ?? this.add(id)
    const { gesture } = activity
    const paint = paintOf(color, 'ink', theme) ?? '#808694'
    setAttribute(group, 'stroke', paint)
    selection.show(gesture ? [] : this.board.getMany(activity.selection), camera)
    const corners =
      gesture?.kind === 'transform'
        ? cornersOf(gesture.bounds).map((corner) =>
            boardToScreen(camera, applyMatrix(gesture.matrix, corner)),
          )
        : null
    setAttribute(dragBox, 'd', corners ? pathData((path) => traceCorners(path, corners, 0, true)) : '')
    setAttribute(group, 'color', paint)
    caret.show(activity.caret, name, camera)
    cursor.dress(name, paint)
    // A cursor that trailed behind its own ink would look wrong.
    return cursor.move(activity.cursor, camera, now, !this.reducedMotion.matches && gesture?.kind !== 'ink')
  }

  private add(id: string): Marks {
    const group = appendSvg(this.group, 'g', 'peer')
    const selection = outlineTracing(group, 'peer-selection')
    const caret = new PeerCaret(group, this.board)
    const marks = {
      caret,
      cursor: new Cursor(this.parent, id),
      group,
      selection,
      dragBox: appendSvg(group, 'path'),
    }
    this.marks.set(id, marks)
    return marks
  }
}
