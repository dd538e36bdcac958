import type { TextCaret } from '../../core/board/activity'
import type { Board } from '../../core/board/board'
import { boundsOfBox, cornersOf } from '../../core/board/geometry/bounds'
import { pathData, traceCorners } from '../../core/board/geometry/path'
import { toBoard } from '../../core/board/placement'
import { selectionBoxes } from '../../core/board/text/caret'
import { boardToScreen, type Camera } from '../camera'
import { appendSvg, setAttribute } from '../elements'

/** Where someone is typing: their selection, and a caret with their name at its end. */
export class PeerCaret {
  private readonly selection: SVGPathElement
  private readonly bar: SVGPathElement
  private readonly name: SVGTextElement

  constructor(
    group: SVGGElement,
    private readonly board: Pick<Board, 'get' | 'offsetAfter' | 'measure'>,
  ) {
    this.selection = appendSvg(group, 'path', 'peer-letters')
    this.bar = appendSvg(group, 'path', 'peer-caret')
    this.name = appendSvg(group, 'text', 'peer-typist')
  }

  show(caret: TextCaret | null | undefined, name: string, camera: Camera): void {
    const { board } = this
    const shape = caret && board.get(caret.id)
    const [start = 0, end = 0] = shape
      ? [caret.start, caret.end].map((at) => board.offsetAfter(shape.id, at))
      : []
    const outlines = (from: number): { x: number; y: number }[][] =>
      shape?.label
        ? selectionBoxes(shape.text, shape.label, from, end, board.measure).map((box) =>
            cornersOf(boundsOfBox(box)).map((corner) => boardToScreen(camera, toBoard(shape, corner))),
          )
        : []
    const [top, , bottom] = outlines(end)[0] ?? []
    const selected = start < end ? outlines(start) : []
    setAttribute(
      this.selection,
      'd',
      pathData((path) => selected.forEach((box) => traceCorners(path, box, 0, true))),
    )
    setAttribute(this.bar, 'd', top && bottom ? `M${top.x} ${top.y}L${bottom.x} ${bottom.y}` : '')
    setAttribute(this.name, 'transform', top ? `translate(${top.x - 1} ${top.y})` : '')
    const shown = top ? name : ''
    if (this.name.textContent !== shown) this.name.textContent = shown
  }
}
