import {
  boundsOfBox,
  boundsOfPoints,
  boxOf,
  centerOf,
  cornersOf,
  heightOf,
  widthOf,
} from '../core/board/geometry/bounds'
import { flatten, traceEllipse } from '../core/board/geometry/path'
import { distance, rotate, type Point } from '../core/board/geometry/point'
import {
  distanceTo,
  firstOf,
  lastOf,
  lengthOf,
  pointAlong,
  type Polyline,
} from '../core/board/geometry/polyline'
import { middleOf, placeLine, type TurnedBox } from '../core/board/placement'
import type { ShapeInput } from '../core/board/shape'

const SAMPLES = 64
/** A shape that is tilted less than this was meant to be upright. */
const MAX_UNMEANT_TILT = (10 * Math.PI) / 180

const meanGap = (points: Polyline, line: Polyline): number =>
  points.reduce((total, point) => total + distanceTo(line, point), 0) / points.length

function boxAt(points: Polyline, angle: number): TurnedBox {
  const upright = boxOf(boundsOfPoints(points.map((point) => rotate(point, -angle))))
  const center = rotate(middleOf(upright), angle)
  return { ...upright, x: center.x - upright.width / 2, y: center.y - upright.height / 2, angle }
}

function tightestBox(points: Polyline): TurnedBox {
  const boxes = Array.from({ length: 30 }, (_, step) => boxAt(points, ((step - 15) * Math.PI) / 60))
  const tightest = boxes.reduce((best, box) =>
    box.width * box.height < best.width * best.height ? box : best,
  )
  const isRound = Math.abs(tightest.width - tightest.height) < tightest.width * 0.15
  const upright = boxAt(points, 0)
  const isNoTighter = isRound && tightest.width * tightest.height > upright.width * upright.height * 0.85
  return Math.abs(tightest.angle) < MAX_UNMEANT_TILT || isNoTighter ? upright : tightest
}

function recognizeLoop(points: Polyline): ShapeInput | null {
  const box = tightestBox(points)
  const bounds = boundsOfBox(box)
  const upright = points.map((point) => rotate(point, -box.angle, middleOf(box)))
  const corners = cornersOf(bounds)
  const [ellipse = []] = flatten((path) =>
    traceEllipse(path, centerOf(bounds), box.width / 2, box.height / 2),
  )
  const rectangle = [...corners, firstOf(corners)]
  const [type, outline] =
    meanGap(upright, rectangle) < meanGap(upright, ellipse) ? ['rectangle', rectangle] : ['ellipse', ellipse]
  const goesRoundOnce = Math.abs(lengthOf(points) / lengthOf(outline) - 1) < 0.3
  const isClose = meanGap(upright, outline) < Math.sqrt(box.width * box.height) * 0.055
  return goesRoundOnce && isClose ? { ...box, type } : null
}

/** The line, rectangle or ellipse that a stroke resembles. One smaller than `minSize` is taken for writing. */
export function recognize(stroke: Polyline, minSize: number): ShapeInput | null {
  const bounds = boundsOfPoints(stroke)
  if (Math.max(widthOf(bounds), heightOf(bounds)) < minSize) return null
  const length = lengthOf(stroke)
  const points = Array.from({ length: SAMPLES + 1 }, (_, step) =>
    pointAlong(stroke, (length * step) / SAMPLES),
  )
  const ends: Point[] = [firstOf(stroke), lastOf(stroke)]
  const gap = distance(firstOf(stroke), lastOf(stroke))
  if (gap > length * 0.9 && meanGap(points, ends) < gap * 0.035) return { type: 'line', ...placeLine(ends) }
  return gap < length * 0.2 ? recognizeLoop(points) : null
}
