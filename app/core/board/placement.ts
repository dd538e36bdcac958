import {
  boundsOfBox,
  boundsOfPoints,
  boxOf,
  cornersOf,
  unionOf,
  type Bounds,
  type Box,
} from './geometry/bounds'
import { applyMatrix, type Matrix } from './geometry/matrix'
import { add, ORIGIN, rotate, subtract, type Point } from './geometry/point'
import type { Placement, ShapeData, ShapeInput } from './shape'

/** A box that may be turned about its centre. */
export type TurnedBox = Box & Pick<Placement, 'angle'>

/** The centre of a box, and all of it, in shares of its size. */
export const CENTER: Point = { x: 0.5, y: 0.5 }
export const WHOLE: Box = { x: 0, y: 0, width: 1, height: 1 }

export const middleOf = (box: Box): Point => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 })

/** From a shape's own coordinates, where its top left corner is the origin, to the board's. */
export function matrixOf({ x, y, width, height, angle }: TurnedBox): Matrix {
  if (angle === 0) return [1, 0, 0, 1, x, y]
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  const [halfWidth, halfHeight] = [width / 2, height / 2]
  const left = x + halfWidth - halfWidth * cos + halfHeight * sin
  return [cos, sin, -sin, cos, left, y + halfHeight - halfWidth * sin - halfHeight * cos]
}

export const toBoard = (box: TurnedBox, local: Point): Point => applyMatrix(matrixOf(box), local)
export const toLocal = (box: TurnedBox, point: Point): Point =>
  subtract(rotate(point, -box.angle, middleOf(box)), box)

/** The board point at shares of a box's width and height. */
export function pointAt(box: TurnedBox, share: Point): Point {
  return toBoard(box, { x: share.x * box.width, y: share.y * box.height })
}

export function shareAt(box: TurnedBox, point: Point): Point {
  const { x, y } = toLocal(box, point)
  return { x: box.width ? x / box.width : 0.5, y: box.height ? y / box.height : 0.5 }
}

export function turnedCorners(box: TurnedBox): Point[] {
  return cornersOf(boundsOfBox(box)).map((corner) => rotate(corner, box.angle, middleOf(box)))
}

/** The upright bounds of a box, without the thickness of any stroke. */
export function extentOf(box: TurnedBox): Bounds {
  return box.angle === 0 ? boundsOfBox(box) : boundsOfPoints(turnedCorners(box))
}

export const extentOfAll = (boxes: readonly TurnedBox[]): Bounds | null => unionOf(boxes.map(extentOf))

/** The box at a new size, with the point at `fixed` (in shares of its size) staying where it is. */
export function resizedAbout(box: TurnedBox, width: number, height: number, fixed: Point): Box {
  const resized = { x: box.x, y: box.y, width, height, angle: box.angle }
  return { ...add(box, subtract(pointAt(box, fixed), pointAt(resized, fixed))), width, height }
}

/** A shape at the size that a person gave it, which is how it is stored, copied and kept in files. */
export function asChosen<Input extends ShapeInput>(shape: Input): Input {
  if (!shape.chosen) return shape
  const { x = 0, y = 0, width = 0, height = 0, angle = 0, chosen } = shape
  const box = resizedAbout({ x, y, width, height, angle }, chosen.width, chosen.height, ORIGIN)
  return { ...shape, ...box, chosen: null }
}

/** The placement of a line through board points. */
export function placeLine(points: readonly Point[]): Box & { points: Point[] } {
  const box = boxOf(boundsOfPoints(points))
  return { ...box, points: points.map((point) => subtract(point, box)) }
}

/** A line's points on the board. */
export function pointsOf(line: Pick<ShapeData, 'x' | 'y' | 'points'>): Point[] {
  return (line.points ?? []).map((point) => add(point, line))
}
