import { t } from '../../language/translate'
import {
  between,
  compact,
  isBoolean,
  isId,
  isRecord,
  listOf,
  orNull,
  placed,
  recordWith,
  separate,
  type Fields,
} from '../document/field'
import { headFigures, headLength } from '../drawing/arrowheads'
import type { Figure, Look } from '../drawing/figure'
import { fillFigures, lineFigure, outlineReach, solidFillOf } from '../drawing/styled-outline'
import { boundsOfBox, cornersOf, expand } from '../geometry/bounds'
import { flatten, traceCorners, tracePolyline, traceSpline, type PathSink } from '../geometry/path'
import { clamp, distance, lerp, type Point } from '../geometry/point'
import { firstOf, lastOf, lengthOf, partsOutside, pointAlong, type Polyline } from '../geometry/polyline'
import { LIMITS, type LineFields, type Shape } from '../shape'
import { LINE_STYLES } from '../style'
import { breakText, placeText, type TextBlock } from '../text/text-block'
import type { ShapeKind } from './kind'

const ELBOW_RADIUS = 12
const LABEL_EMS = 11
/** How near its start a line must end to count as a polygon. */
const LOOP_GAP = 8

const MAX_OFFSET = 2 * LIMITS.coordinate
const isOffset = between(-MAX_OFFSET, MAX_OFFSET)
const isAnchor = recordWith({ x: between(-100, 100), y: between(-100, 100) })
const binding = separate(orNull(recordWith({ shape: isId, anchor: isAnchor, exact: isBoolean })), null)

const storedOffset = (offset: unknown): unknown =>
  Number.isFinite(offset) ? clamp(compact(offset as number), -MAX_OFFSET, MAX_OFFSET) : offset
const storedPoint = (point: unknown): unknown =>
  isRecord(point) ? { x: storedOffset(point.x), y: storedOffset(point.y) } : point

const FIELDS: Fields<LineFields> = {
  points: {
    ...placed(listOf(recordWith({ x: isOffset, y: isOffset }), 2, LIMITS.linePoints), null),
    isRequired: true,
    store: (points) => (Array.isArray(points) ? points.map(storedPoint) : points),
  },
  start: binding,
  end: binding,
  labelAt: separate(orNull(between(0, 1)), null),
}

function outline({ points, course, route }: Shape, path: PathSink): void {
  if (course) traceCorners(path, course, ELBOW_RADIUS, false)
  else if (points && points.length > 2 && route === 'curved') traceSpline(path, points)
  else tracePolyline(path, points ?? [])
}

const shaftOf = (shape: Shape): Polyline => flatten((path) => outline(shape, path))[0] ?? []

export function isLoop({ points }: Shape): boolean {
  return !!points && points.length > 3 && distance(firstOf(points), lastOf(points)) <= LOOP_GAP
}

/** A line's trace, with a gap where its label is. */
export function withGapFor(label: TextBlock | null, trace: Figure['trace']): Figure['trace'] {
  if (!label) return trace
  const gap = cornersOf(expand(boundsOfBox(label), label.fontSize / 4))
  const parts = flatten(trace).flatMap((part) => partsOutside(part, [...gap, firstOf(gap)]))
  return (path) => parts.forEach((part) => tracePolyline(path, part))
}

function figures(shape: Shape, look: Look): Figure[] {
  const trace = (path: PathSink): void => outline(shape, path)
  const shaft = lineFigure(shape, trace, look)
  const all = isLoop(shape) ? fillFigures(shape, trace, look) : []
  all.push({ ...shaft, trace: withGapFor(shape.label, shaft.trace) })
  if (headLength(shape) * look.scale < 1.5) return all
  const points = shaftOf(shape)
  return all.concat(
    headFigures(shape, shape.startHead, points, look),
    headFigures(shape, shape.endHead, points.toReversed(), look),
  )
}

export const line: ShapeKind = {
  name: () => t('Line'),
  fields: FIELDS,
  firstStyle: { route: 'straight', fill: 'none' },
  isUpright: true,
  cover: (shape, theme) => (isLoop(shape) ? solidFillOf(shape, theme) : null),
  styles: [...LINE_STYLES, 'fill', 'fillStyle', 'route'],
  body: 'line',
  outline,
  figures,
  reach(shape) {
    const hasHead = shape.startHead !== 'none' || shape.endHead !== 'none'
    return outlineReach(shape) + (hasHead ? headLength(shape) : 0)
  },
}

/** Where it was put, or else the middle point, or halfway along the middle segment. */
function labelSpotOf(shape: Shape): Point {
  if (shape.labelAt !== null) {
    const shaft = shaftOf(shape)
    return pointAlong(shaft, lengthOf(shaft) * shape.labelAt)
  }
  const points = shape.course ?? (shape.route === 'curved' ? shaftOf(shape) : shape.points) ?? []
  const middle = points.slice(Math.floor((points.length - 1) / 2), Math.floor(points.length / 2) + 1)
  return lerp(firstOf(middle), lastOf(middle), 0.5)
}

export const arrow: ShapeKind = {
  ...line,
  name: () => t('Arrow'),
  firstStyle: { route: 'straight', startHead: 'none', endHead: 'arrow', fontSize: 16 },
  tiesEnds: true,
  styles: [...LINE_STYLES, 'route', 'startHead', 'endHead', 'font', 'fontSize'],
  layOut(shape, measure) {
    const middle = labelSpotOf(shape)
    const limit = Math.max(shape.fontSize * LABEL_EMS, shape.width * 0.7)
    const unbroken = breakText(shape.text, shape, Infinity, measure)
    const paragraphs = unbroken.width <= limit ? unbroken : breakText(shape.text, shape, limit, measure)
    const width = Math.min(limit, unbroken.width)
    return {
      label: placeText(paragraphs, { x: middle.x - width / 2, y: middle.y, width, height: 0 }, 'center'),
    }
  },
}
