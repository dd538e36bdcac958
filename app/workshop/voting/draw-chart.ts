import type { Board } from '../../core/board/board'
import type { Edit } from '../../core/board/edit'
import { boundsOfBox, encloses, expand, type Box } from '../../core/board/geometry/bounds'
import type { Point } from '../../core/board/geometry/point'
import { isFrame } from '../../core/board/kinds'
import type { Shape } from '../../core/board/shape'
import type { Round } from '../../core/board/voting/rounds'
import { chartIdOf } from '../../core/board/voting/spec'
import { CHART_WIDTH, chartOf } from './chart'

const GAP = 24
/** How many places are tried across a frame, and down it. */
const TRIES = 12

/** The largest free place in a frame, as near its top as can be. */
function placeIn(board: Board, frame: Shape, height: number): Box | undefined {
  const inside = boundsOfBox(frame)
  const isGround = (shape: Shape): boolean => isFrame(shape) && encloses(shape, inside)
  for (const scale of [1.5, 1.25, 1, 0.8, 0.65, 0.5]) {
    const size = { width: CHART_WIDTH * scale, height: height * scale }
    const [across, down] = [frame.width - size.width - 2 * GAP, frame.height - size.height - 2 * GAP]
    for (let at = 0; across >= 0 && down >= 0 && at < (TRIES + 1) ** 2; at++) {
      // Each row starts in the middle.
      const [column, row] = [(at + TRIES / 2) % (TRIES + 1), Math.floor(at / (TRIES + 1))]
      const box = {
        x: frame.x + GAP + (across * column) / TRIES,
        y: frame.y + GAP + (down * row) / TRIES,
        ...size,
      }
      if (board.search(expand(boundsOfBox(box), GAP / 2)).every(isGround)) return box
    }
  }
  return undefined
}

/** The first place on bare canvas, going right from a point, or down if that is nearer. */
function placeNear(board: Board, { x, y }: Point, height: number): Box {
  const wanted = { x: x - CHART_WIDTH / 2, y: y - height / 2, width: CHART_WIDTH, height }
  function slide(axis: 'x' | 'y', edge: 'maxX' | 'maxY'): Box {
    const box = { ...wanted }
    for (;;) {
      const there = board.search(expand(boundsOfBox(box), GAP))
      if (there.length === 0) return box
      box[axis] = there.reduce((most, shape) => Math.max(most, shape[edge]), box[axis]) + 2 * GAP
    }
  }
  const [right, below] = [slide('x', 'maxX'), slide('y', 'maxY')]
  return right.x - wanted.x <= 2 * (below.y - wanted.y) ? right : below
}

/** Draws a poll's chart in place of the one that it has, or else where it covers nothing. */
export function drawChart(board: Board, edit: Edit, round: Round, near: Point): void {
  // Texts that two people write again under the same ids would keep both wordings, so each drawing has new ones.
  const last = board.doc.getMap('rounds').get(`${round.id} chart`)
  const edition = Number.isSafeInteger(last) ? Number(last) + 1 : 1
  edit.setEntry('rounds', `${round.id} chart`, edition)
  const parts = chartOf(board, round, edition)
  const height = parts[0]?.height ?? 0
  const [drawn, frame] = [board.get(chartIdOf(round.id)), board.get(round.frame ?? '')]
  const inFrame = drawn ?? (frame && placeIn(board, frame, height))
  const place = inFrame ?? placeNear(board, near, height)
  const scale = place.width / CHART_WIDTH
  edit.erase(board.all().flatMap(({ id }) => (`${id}_`.startsWith(`${chartIdOf(round.id)}_`) ? id : [])))
  edit.add(
    parts.map(({ x, y, width, height, fontSize = 20, rounding = 0, ...part }) => ({
      ...part,
      x: place.x + x * scale,
      y: place.y + y * scale,
      width: width * scale,
      height: height * scale,
      fontSize: fontSize * scale,
      rounding: rounding * scale,
      frame: drawn ? drawn.frame : (inFrame && round.frame) || null,
    })),
  )
}
