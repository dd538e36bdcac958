import type { Board } from '../../core/board/board'
import { lengthUpTo } from '../../core/board/arrows/labels'
import { headingOf } from '../../core/board/elbow'
import { add, subtract, towards, type Point } from '../../core/board/geometry/point'
import { firstOf, lastOf, lengthOf } from '../../core/board/geometry/polyline'
import { edgeOnBoard } from '../../core/board/hit-test'
import { kindOf } from '../../core/board/kinds'
import { middleOf, placeLine, pointsOf } from '../../core/board/placement'
import type { Shape, ShapePatch } from '../../core/board/shape'
import { aimAt } from '../aiming'
import { controlPointsOf } from '../handles'
import type { Pointer } from '../input/events'
import type { Parts } from '../parts'
import type { ToolOverlay } from '../tool-overlay'
import { Snapper } from '../snapping'
import { withMeasure } from '../squared-paper'
import { draftOverlay } from '../tools/drafting'
import type { Drag } from '../tools/tool'

/** How far an elbow runs from its end before a dragged outer segment can turn off. */
const STUB_LENGTH = 24

function reshaping(
  { board, toolOverlay }: Pick<Parts, 'board' | 'toolOverlay'>,
  line: Shape,
  reshape: (pointer: Pointer) => { patch: ShapePatch; shown?: (draft: ToolOverlay) => ToolOverlay },
): Drag {
  let latest: ShapePatch = {}
  return {
    move(pointer) {
      const { patch, shown = (draft) => draft } = reshape(pointer)
      latest = patch
      toolOverlay.set(shown(draftOverlay(board, { ...line, ...patch })))
    },
    release() {
      // Stored as it is drawn, so that its ends stay put should their shapes go.
      const { x, y, width, height, points } = board.preview({ ...line, ...latest }) ?? line
      board.edit((edit) => edit.update(line.id, { ...latest, x, y, width, height, points }))
    },
  }
}

/** Drags a point of a line, or a new one after `index`. An arrow's end binds to what it is dropped on. */
export function pointDrag(
  parts: Pick<Parts, 'board' | 'view' | 'toolOverlay' | 'preferences'>,
  line: Shape,
  index: number,
  inserts: boolean,
): Drag {
  const controls = controlPointsOf(line)
  const isStart = !inserts && index === 0
  const isEnd = !inserts && index === controls.length - 1
  // An elbow finds its way again when an end moves.
  const points = line.course ? [firstOf(controls), lastOf(controls)] : controls
  const at = isEnd ? points.length - 1 : inserts ? index + 1 : index
  const aiming = {
    snapper: new Snapper(parts),
    binds: !!kindOf(line).tiesEnds && (isStart || isEnd),
    neighbour: points[isStart ? 1 : at - 1],
    other: isStart
      ? { point: lastOf(points), binding: line.end }
      : { point: firstOf(points), binding: line.start },
  }
  return reshaping(parts, line, (pointer) => {
    const { point, binding, targets, guides } = aimAt(parts.board, pointer, aiming)
    const patch = {
      ...placeLine(points.toSpliced(at, inserts ? 0 : 1, point)),
      ...(isStart && { start: binding }),
      ...(isEnd && { end: binding }),
    }
    return {
      patch,
      shown: (draft) => ({ ...withMeasure(parts, draft, aiming.neighbour, point), targets, guides }),
    }
  })
}

/** Slides one segment of an elbow sideways. */
export function segmentDrag(parts: Pick<Parts, 'board' | 'toolOverlay'>, line: Shape, index: number): Drag {
  const course = controlPointsOf(line)
  const [before, after] = [course.slice(0, index), course.slice(index + 2)]
  let [from, to] = [lastOf(course.slice(0, index + 1)), firstOf(course.slice(index + 1))]
  const isAcross = headingOf(subtract(to, from)).x !== 0
  // The ends stay where they are, so an outer segment gains a step.
  if (before.length === 0) before.push(from, (from = towards(from, to, STUB_LENGTH)))
  if (after.length === 0) after.push(towards(to, from, STUB_LENGTH), to)
  if (index + 2 === course.length) to = firstOf(after)
  return reshaping(parts, line, ({ point }) => {
    const slide = ({ x, y }: Point): Point => (isAcross ? { x, y: point.y } : { x: point.x, y })
    return { patch: { ...placeLine([...before, slide(from), slide(to), ...after]), route: 'elbow' } }
  })
}

/** Slides an arrow's label along it. */
export function labelDrag(
  { board, toolOverlay }: Pick<Parts, 'board' | 'toolOverlay'>,
  line: Shape,
  first: Pointer,
): Drag {
  const shaft = edgeOnBoard(line)
  const grasp = subtract(add(line, middleOf(line.label ?? line)), first.point)
  let { labelAt } = line
  return {
    move({ point }) {
      labelAt = Math.min(
        1,
        Math.round((1000 * lengthUpTo(shaft, add(point, grasp))) / (lengthOf(shaft) || 1)) / 1000,
      )
      toolOverlay.set({ ...draftOverlay(board, { ...line, labelAt }), cursor: 'grabbing' })
    },
    release: () => board.edit((edit) => edit.update(line.id, { labelAt })),
  }
}

/** Removes an inner point. False for an end, which has to stay. */
export function removePoint(board: Board, line: Shape, index: number): boolean {
  const points = pointsOf(line)
  if (line.course || index === 0 || index >= points.length - 1) return false
  board.edit((edit) => edit.update(line.id, placeLine(points.toSpliced(index, 1))))
  return true
}
