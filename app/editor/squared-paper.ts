import type { Board } from '../core/board/board'
import { around, boundsOfBox, containsPoint } from '../core/board/geometry/bounds'
import { angleTo, distance, lerp, type Point } from '../core/board/geometry/point'
import { isFrame, kindOf } from '../core/board/kinds'
import { pitchOf } from '../core/board/kinds/paper'
import type { Shape } from '../core/board/shape'
import { t } from '../core/language/translate'
import type { Parts } from './parts'
import type { ToolOverlay } from './tool-overlay'

/** A point this near to a rule goes onto it. Zoomed in, there is room to end between two rules. */
const SNAP_PIXELS = 14
const TAG_PIXELS = { font: 14, height: 26, gap: 10 }

/** The innermost frame at a point, if its paper has corners to snap to. */
function paperAt(board: Board, point: Point): Shape | undefined {
  const frame = board
    .within(around(point, 0))
    .findLast((shape) => isFrame(shape) && containsPoint(boundsOfBox(shape), point))
  return frame?.paper === 'plain' || frame?.paper === 'lined' ? undefined : frame
}

/** A point pulled onto the rules of the squared or dotted paper under it. Undefined where there is none. */
export function snapToPaper(board: Board, point: Point, zoom: number): Point | undefined {
  const paper = paperAt(board, point)
  if (!paper) return undefined
  const pitch = pitchOf(paper)
  function along(axis: 'x' | 'y', start: number): number {
    const rule = start + Math.round((point[axis] - start) / pitch) * pitch
    return Math.abs(rule - point[axis]) * zoom <= SNAP_PIXELS ? rule : point[axis]
  }
  return { x: along('x', paper.x), y: along('y', paper.y) }
}

/**
 * Adds a tag with the length and angle of the stretch that is being drawn, which others do not see. The length is in
 * squares on paper that has them. Elsewhere it is in board units, and an arrow, which only connects, has no tag.
 */
export function withMeasure(
  { board, view }: Pick<Parts, 'board' | 'view'>,
  overlay: ToolOverlay,
  from: Point | undefined,
  to: Point,
): ToolOverlay {
  const [line] = overlay.drafts ?? []
  if (!line || !from || line.route === 'elbow' || distance(from, to) === 0) return overlay
  const paper = paperAt(board, from) ?? paperAt(board, to)
  if (line.start || line.end || (!paper && kindOf(line).tiesEnds)) return overlay
  const length = paper
    ? Math.round((100 * distance(from, to)) / pitchOf(paper)) / 100
    : Math.round(distance(from, to))
  // As in school: anticlockwise from the right.
  const turn = angleTo(from, to)
  const angle = ((Math.round((-turn * 1800) / Math.PI) + 3600) % 3600) / 10
  const text = t('{length, number} · {angle, number}°', { length, angle })
  const [fontSize, height] = [TAG_PIXELS.font / view.zoom, TAG_PIXELS.height / view.zoom]
  const width = (board.measure(text, 'sans') + 2) * fontSize
  // Beside the middle, on the upper side, where neither the line nor a finger covers it.
  const [sine, cosine] = [Math.sin(turn), Math.cos(turn)]
  const away =
    ((Math.abs(sine) * width + Math.abs(cosine) * height) / 2 + TAG_PIXELS.gap / view.zoom) *
    (cosine < 0 ? -1 : 1)
  const middle = lerp(from, to, 0.5)
  const box = {
    x: middle.x + sine * away - width / 2,
    y: middle.y - cosine * away - height / 2,
    width,
    height,
  }
  const style = { fill: 'black', stroke: 'none', strokeWidth: 0.01, rounding: height / 3, fontSize }
  const tag = board.preview({ type: 'rectangle', id: 'measure', order: line.order, text, ...box, ...style })
  return tag ? { ...overlay, drafts: [line, tag] } : overlay
}
