import { resolveLine, targetOf, type FindShape } from './binding'
import { edgeOf } from './drawing/appearance'
import {
  boundsOfBox,
  boundsOfPoints,
  boxOf,
  cornersOf,
  encloses,
  expand,
  overlaps,
  union,
} from './geometry/bounds'
import { add, subtract } from './geometry/point'
import { kindOf } from './kinds'
import { extentOf, toBoard } from './placement'
import type { Shape, Writable } from './shape'
import type { MeasureText } from './text/fonts'

/** Accents and swashes reach this many ems beyond a line's box. */
const GLYPH_OVERHANG = 0.4

/** Frames hold shapes and shapes hold arrows, so they are settled in that order. */
export function settlingRank(shape: Shape): number {
  return shape.type === 'frame' ? 0 : shape.points ? 2 : 1
}

function settleLine(shape: Writable<Shape>, find: FindShape): void {
  const { points, course } = resolveLine(shape, find)
  if (!targetOf(shape.start, find)) shape.start = null
  if (!targetOf(shape.end, find)) shape.end = null
  let bounds = boundsOfPoints(course ?? points)
  // A curve swings out beyond its points.
  if (shape.route === 'curved' && points.length > 2) bounds = boundsOfPoints(edgeOf({ ...shape, points }))
  Object.assign(shape, boxOf(bounds))
  shape.points = points.map((point) => subtract(point, shape))
  shape.course = course && course.map((point) => subtract(point, shape))
}

function settleText(shape: Writable<Shape>, measure: MeasureText): void {
  const kind = kindOf(shape)
  const layout = shape.text || kind.body === 'solid' ? kind.layOut?.(shape, measure) : undefined
  if (!layout) return
  shape.label = layout.label
  shape.caption = layout.caption ?? null
  Object.assign(shape, layout.box)
}

function settleBounds(shape: Writable<Shape>): void {
  let bounds = expand(extentOf(shape), kindOf(shape).reach(shape))
  if (shape.label) {
    const { label } = shape
    const overflow = label.lines.reduce((most, line) => Math.max(most, line.width - label.width), 0)
    const box = expand(boundsOfBox(label), label.fontSize * GLYPH_OVERHANG + overflow)
    const corners = cornersOf(box).map((corner) =>
      shape.angle ? toBoard(shape, corner) : add(shape, corner),
    )
    bounds = union(bounds, boundsOfPoints(corners))
  }
  shape.minX = bounds.minX
  shape.minY = bounds.minY
  shape.maxX = bounds.maxX
  shape.maxY = bounds.maxY
}

function settleFrame(shape: Writable<Shape>, find: FindShape): void {
  const frame = shape.frame === null || shape.type === 'frame' ? undefined : find(shape.frame)
  const box = frame?.type === 'frame' ? boundsOfBox(frame) : null
  // An arrow to something outside would lose its head at the frame's edge.
  const leadsOut = [shape.start, shape.end].some(
    (end) => end && end.shape !== shape.frame && find(end.shape)?.frame !== shape.frame,
  )
  // Moves made at once can leave a shape wholly outside its frame, where clipping would hide it.
  if (!box || leadsOut || !overlaps(box, extentOf(shape))) shape.frame = null
  else if (!encloses(box, shape)) shape.clip = box
}

/** Completes a freshly read shape with all that follows from its text and from the shapes that it is tied to. */
export function settle(shape: Writable<Shape>, find: FindShape, measure: MeasureText): Shape {
  if (shape.points) settleLine(shape, find)
  settleText(shape, measure)
  settleBounds(shape)
  settleFrame(shape, find)
  return shape
}
