import { boundsOfPoints, boxOf } from '../geometry/bounds'
import { subtract, type Point } from '../geometry/point'
import { firstOf, lastOf } from '../geometry/polyline'
import { settlePlace, settleText } from '../settle'
import type { Shape, Writable } from '../shape'
import type { MeasureText } from '../text/fonts'
import { elbowWay, type ElbowWay } from './elbow-way'
import { endsOf, sideOf } from './ends'
import { labelShift } from './labels'
import { inOwnLanes } from './lanes'
import { siblingsOf, straightWay } from './straight'
import type { Scene, Surroundings } from './surroundings'

/** A straight arrow back to its own shape would be a dot, or lie along the outline. */
function isLoop(line: Shape, scene: Scene): boolean {
  if (!line.start || line.start.shape !== line.end?.shape) return false
  const [start, end] = endsOf(line, scene.get)
  if (!start.target || !end.target) return false
  return (
    start.floats || end.floats || (sideOf(start).x === sideOf(end).x && sideOf(start).y === sideOf(end).y)
  )
}

/** The first step of tidying, and the slowest. It heeds only shapes. Null for an arrow that is not to turn corners. */
export function findWay(line: Shape, scene: Scene, near: Surroundings): ElbowWay | null {
  const turns = line.points?.length === 2 && (line.course || isLoop(line, scene))
  return turns ? elbowWay(line, scene.get, near) : null
}

/** The second step: the arrow on its route, apart from other arrows, with its label still in the middle. */
export function routed(
  line: Shape,
  way: ElbowWay | null,
  scene: Scene,
  near: Surroundings,
  measure: MeasureText,
): Shape {
  const isStraight = line.points?.length === 2 && !line.course
  const route = way
    ? inOwnLanes(line, way, siblingsOf(line, scene), near)
    : isStraight && straightWay(line, scene)
  if (!route) return line
  const shape: Writable<Shape> = { ...line, ...boxOf(boundsOfPoints(route)), clip: null }
  const own = route.map((point): Point => subtract(point, shape))
  shape.points = [firstOf(own), lastOf(own)]
  shape.course = way && own
  settleText(shape, measure)
  return settlePlace(shape, scene.get)
}

/** The last step: the arrow with its label where there is room, unless someone has placed it. */
export function labelled(line: Shape, scene: Scene, near: Surroundings): Shape {
  const { label } = line
  if (!label || line.labelAt !== null) return line
  const { x, y } = labelShift(line, near)
  if (x === 0 && y === 0) return line
  const lines = label.lines.map((one) => ({ ...one, x: one.x + x, baseline: one.baseline + y }))
  return settlePlace(
    { ...line, label: { ...label, x: label.x + x, y: label.y + y, lines }, clip: null },
    scene.get,
  )
}
