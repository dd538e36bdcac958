import { equalFlat } from 'lib0/object'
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
  /** What they were last drawn from. */
  sources: readonly unknown[]
}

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
  show(peers: readonly Peer[], camera: Camera, theme: Theme, now: number): boolean {
    for (const [id, { cursor, group }] of this.marks) {
      if (peers.some((peer) => peer.id === id)) continue
      cursor.remove()
      group.remove()
      this.marks.delete(id)
    }
    return peers.filter((peer) => this.showOne(peer, camera, theme, now)).length > 0
  }

  private showOne(peer: Peer, camera: Camera, theme: Theme, now: number): boolean {
    const { id, name, color, activity } = peer
    const marks = this.marks.get(id) ?? this.add(id)
    // In most frames only the cursors glide.
    const [typedIn, selected] = [
      this.board.get(activity.caret?.id ?? ''),
      this.board.getMany(activity.selection),
    ]
    const sources = [name, color, activity, theme, camera.x, camera.y, camera.zoom, typedIn, ...selected]
    if (!equalFlat(sources, marks.sources)) this.draw(marks, peer, selected, camera, theme)
    marks.sources = sources
    // A cursor that trailed behind its own ink would look wrong.
    const glides = !this.reducedMotion.matches && activity.gesture?.kind !== 'ink'
    return marks.cursor.move(activity.cursor, camera, now, glides)
  }

  private draw(
    marks: Marks,
    { name, color, activity }: Peer,
    selected: Shape[],
    camera: Camera,
    theme: Theme,
  ): void {
    const { cursor, group, selection, dragBox, caret } = marks
    const { gesture } = activity
    const paint = paintOf(color, 'ink', theme) ?? '#808694'
    setAttribute(group, 'stroke', paint)
    selection.show(gesture ? [] : selected, camera)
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
  }

  private add(id: string): Marks {
    const group = appendSvg(this.group, 'g', 'peer')
    const selection = outlineTracing(group, 'peer-selection')
    const caret = new PeerCaret(group, this.board)
    const marks = {
      sources: [],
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
