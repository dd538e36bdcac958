import { distance, type Point } from '../../core/board/geometry/point'
import { firstOf, lastOf } from '../../core/board/geometry/polyline'
import { kindOf } from '../../core/board/kinds'
import { placeLine } from '../../core/board/placement'
import { LIMITS, type NamedInput } from '../../core/board/shape'
import { newShape } from '../actions/add'
import { aimAt, keptInside, tieOnRay, type Aim } from '../aiming'
import type { Pointer } from '../input/events'
import { NO_TOOL_OVERLAY, type Parts } from '../parts'
import type { ToolOverlay } from '../tool-overlay'
import { Snapper } from '../snapping'
import { withMeasure } from '../squared-paper'
import { pointsForRoute } from '../styles'
import { draftOverlay, putToolDown } from './drafting'
import { clickOrDrag, type Tool } from './tool'

const PLACED_LENGTH = 160

/** A line under way: the points that are fixed, and what has been chosen for it. */
interface Path {
  readonly shape: NamedInput
  readonly snapper: Snapper
  readonly start: Aim
  readonly rest: readonly Aim[]
}

/** Drag for a straight line, or click point after point. */
export function lineTool(parts: Parts, type: string): Tool {
  const { board, toolOverlay } = parts
  const binds = !!kindOf({ type }).tiesEnds
  let clicked: Path | null = null

  function shapeOf({ shape, start }: Path, rest: readonly Aim[]): NamedInput {
    const end = rest.at(-1) ?? start
    const placed = placeLine([start, ...(shape.route === 'elbow' ? [end] : rest)].map(({ point }) => point))
    const bent =
      shape.route === 'curved' &&
      rest.length === 1 &&
      pointsForRoute({ ...placed, route: 'straight' }, 'curved')
    const [next] = rest
    const source = next?.keepsAngle && start.binding && board.get(start.binding.shape)
    const tie = (source && tieOnRay(source, next.point, start.point)) || keptInside(board, start, end.point)
    return { ...shape, ...placed, ...bent, start: tie, end: end.binding }
  }

  function overlayFor(path: Path, next: Aim): ToolOverlay {
    const draft = draftOverlay(board, shapeOf(path, [...path.rest, next]))
    return {
      ...withMeasure(parts, draft, (path.rest.at(-1) ?? path.start).point, next.point),
      targets: next.targets,
      guides: next.guides,
    }
  }

  function aimNext({ snapper, start, rest }: Path, pointer: Pointer): Aim {
    return aimAt(board, pointer, { snapper, binds, neighbour: (rest.at(-1) ?? start).point, other: start })
  }

  function commit(path: Path, rest: readonly Aim[]): void {
    clicked = null
    // Stored as it is drawn, so that its ends stay put should their shapes go.
    const shape = rest.length > 0 ? board.preview(shapeOf(path, rest)) : null
    if (shape)
      putToolDown(
        parts,
        board.edit((edit) => edit.add([{ ...shape, order: undefined, frame: undefined }])),
      )
    toolOverlay.set(NO_TOOL_OVERLAY)
  }

  function addPoint(path: Path, pointer: Pointer): void {
    const next = aimNext(path, pointer)
    const points = [path.start, ...path.rest].map(({ point }) => point)
    const isAt = (point: Point): boolean =>
      distance(point, pointer.point) <= pointer.reach || distance(point, next.point) < 0.01
    const isLast = next.binding || path.shape.route === 'elbow' || points.length + 1 >= LIMITS.linePoints
    if (isAt(lastOf(points))) commit(path, path.rest)
    else if (!binds && points.length > 2 && isAt(firstOf(points))) commit(path, [...path.rest, path.start])
    else if (isLast) commit(path, [...path.rest, next])
    else clicked = { ...path, rest: [...path.rest, next] }
  }

  return {
    press(first) {
      const snapper = new Snapper(parts)
      const isNew = clicked === null
      const path = clicked ?? {
        shape: newShape(parts, type),
        snapper,
        start: aimAt(board, first, { snapper, binds }),
        rest: [],
      }
      return clickOrDrag(
        () => (isNew ? (clicked = path) : addPoint(path, first)),
        () => {
          let last = first
          return {
            move(pointer) {
              last = pointer
              toolOverlay.set(overlayFor(path, aimNext(path, pointer)))
            },
            release: () => (isNew ? commit(path, [aimNext(path, last)]) : addPoint(path, last)),
          }
        },
      )
    },
    hover(pointer) {
      if (clicked) toolOverlay.set(overlayFor(clicked, aimNext(clicked, pointer)))
      else if (binds)
        toolOverlay.set({ targets: aimAt(board, pointer, { snapper: new Snapper(parts), binds }).targets })
    },
    resting() {
      if (!clicked) return undefined
      const { point } = clicked.rest.at(-1) ?? clicked.start
      return { ...draftOverlay(board, shapeOf(clicked, clicked.rest)), handles: [{ point, look: 'point' }] }
    },
    finish() {
      const path = clicked
      if (path) commit(path, path.rest)
      return path !== null
    },
    abandon: () => void (clicked = null),
    place({ x, y }) {
      const points = [x - PLACED_LENGTH / 2, x + PLACED_LENGTH / 2].map((end) => ({ x: end, y }))
      putToolDown(
        parts,
        board.edit((edit) => edit.add([{ ...newShape(parts, type), ...placeLine(points) }])),
      )
    },
  }
}
