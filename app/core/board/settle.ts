import { resolveLine, targetOf, type FindShape } from './binding'
import { edgeOf } from './drawing/appearance'
import {
  around,
  boundsOfBox,
  boundsOfPoints,
  boxOf,
  cornersOf,
  encloses,
  expand,
  intersection,
  overlaps,
  union,
  type Bounds,
} from './geometry/bounds'
import { add, subtract } from './geometry/point'
import { isContainer, isFrame, kindOf } from './kinds'
import { extentOf, toBoard } from './placement'
import { isPlaced, type Shape, type Writable } from './shape'
import type { MeasureText } from './text/fonts'

/** Accents and swashes reach this many ems beyond a line's box. */
const GLYPH_OVERHANG = 0.4

function settleLine(shape: Writable<Shape>, find: FindShape): void {
  const { points, course } = resolveLine(shape, find)
  if (!targetOf(shape, shape.start, find)) shape.start = null
  if (!targetOf(shape, shape.end, find)) shape.end = null
  let bounds = boundsOfPoints(course ?? points)
  // A curve swings out beyond its points.
  if (shape.route === 'curved' && points.length > 2) bounds = boundsOfPoints(edgeOf({ ...shape, points }))
  Object.assign(shape, boxOf(bounds))
  shape.points = points.map((point) => subtract(point, shape))
  shape.course = course && course.map((point) => subtract(point, shape))
}

export function settleText(shape: Writable<Shape>, measure: MeasureText): void {
  if (shape.laid?.isHidden) return
  const kind = kindOf(shape)
  const layout =
    shape.text || kind.body === 'solid' || shape.paper !== 'plain' ? kind.layOut?.(shape, measure) : undefined
  if (!layout) return
  shape.label = layout.label
  shape.caption = layout.caption ?? null
  if (layout.box && !kind.isBareText) shape.chosen ??= { width: shape.width, height: shape.height }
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
  if (shape.laid?.stem) bounds = union(bounds, around(add(shape, shape.laid.stem), shape.fontSize / 8))
  shape.minX = bounds.minX
  shape.minY = bounds.minY
  shape.maxX = bounds.maxX
  shape.maxY = bounds.maxY
}

function settleParent(shape: Writable<Shape>, find: FindShape): void {
  if (shape.frame === null) return
  const parent = find(shape.frame)
  const box = parent && isContainer(parent) ? boundsOfBox(parent) : null
  // An arrow to something outside would lose its head at the frame's edge.
  const leadsOut = [shape.start, shape.end].some(
    (end) => end && end.shape !== shape.frame && find(end.shape)?.frame !== shape.frame,
  )
  // Moves made at once can leave a shape wholly outside its container, where clipping would hide it.
  if (!parent || !box || leadsOut || !(isPlaced(shape) || overlaps(box, extentOf(shape))))
    return void (shape.frame = null)
  if (isContainer(shape)) shape.layer = parent.layer + 1
  let clip: Bounds | null = null
  for (let holder: Shape | undefined = parent; holder; holder = find(holder.frame ?? ''))
    if (isFrame(holder) && holder.clips) clip = intersection(boundsOfBox(holder), clip ?? boundsOfBox(holder))
  if (clip && !encloses(clip, shape)) shape.clip = clip
}

/** Completes a shape whose outline and text are in place with its bounds, its container and its clip. */
export function settlePlace(shape: Writable<Shape>, find: FindShape): Shape {
  settleBounds(shape)
  settleParent(shape, find)
  return shape
}

/** Completes a freshly read shape with all that follows from its text and from the shapes that it is tied to. */
export function settle(shape: Writable<Shape>, find: FindShape, measure: MeasureText): Shape {
  if (shape.points) settleLine(shape, find)
  settleText(shape, measure)
  return settlePlace(shape, find)
}
