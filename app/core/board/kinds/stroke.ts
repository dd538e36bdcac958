import { getStroke } from 'perfect-freehand'
import { t } from '../../language/translate'
import type { Fields } from '../document/field'
import { filled, MAX_CURVED_SPAN, stroked, type Figure, type Look } from '../drawing/figure'
import { traceEllipse, tracePolyline, traceSmoothed, type Trace } from '../geometry/path'
import { distance } from '../geometry/point'
import { firstOf, type Polyline } from '../geometry/polyline'
import { unpackInk, type InkSample } from '../ink'
import { inkOn } from '../palette'
import type { ShapeData, StrokeFields } from '../shape'
import type { ShapeKind } from './kind'

/** A pen's width is its diameter times `1 + THINNING * (2 * pressure - 1)`. */
export const THINNING = 0.6
/** perfect-freehand has thresholds in absolute units, so every stroke is outlined at this diameter. */
const OUTLINE_DIAMETER = 6
/** Below this many pixels across, changes of pressure cannot be seen. */
const MIN_TAPERED_PIXELS = 1.5

type InkStyle = Pick<ShapeData, 'type' | 'stroke' | 'strokeWidth' | 'fixedWidth'>

export function inkDiameter({ type, strokeWidth }: Pick<ShapeData, 'type' | 'strokeWidth'>): number {
  return strokeWidth * (type === 'highlighter' ? 9 : 1.75)
}

function taperedOutline(samples: readonly InkSample[], diameter: number): Trace {
  const unit = diameter / OUTLINE_DIAMETER
  const input = samples.map(({ x, y, pressure }) => [x / unit, y / unit, pressure])
  const options = { size: OUTLINE_DIAMETER, thinning: THINNING, smoothing: 0.3, streamline: 0 }
  const edge = getStroke(input, { ...options, simulatePressure: false, last: true })
  const points = edge.map(([x = 0, y = 0]) => ({ x: x * unit, y: y * unit }))
  return (path) => {
    traceSmoothed(path, points)
    path.closePath()
  }
}

function thinOut(points: Polyline, spacing: number): Polyline {
  let kept = firstOf(points)
  return points.filter((point, index) => {
    if (index > 0 && index < points.length - 1 && distance(point, kept) < spacing) return false
    kept = point
    return true
  })
}

/** Draws samples as a pen or highlighter would, whether they are stored or still being drawn. */
export function inkFigure(samples: readonly InkSample[], style: InkStyle, look: Look): Figure {
  const isHighlighter = style.type === 'highlighter'
  const paint = isHighlighter && style.stroke === 'yellow' ? '#ffd500' : inkOn(style.stroke, look)
  const diameter = inkDiameter(style)
  const start = firstOf(samples)
  if (samples.every((sample) => distance(sample, start) < diameter / 4)) {
    const radius = samples.length > 0 ? diameter * 0.6 : 0
    return filled((path) => traceEllipse(path, start, radius, radius), paint)
  }
  const isVast = samples.some(({ x, y }) => Math.abs(x - start.x) + Math.abs(y - start.y) > MAX_CURVED_SPAN)
  if (isVast || diameter * look.scale < MIN_TAPERED_PIXELS) {
    return stroked((path) => tracePolyline(path, thinOut(samples, 1.2 / look.scale)), paint, diameter)
  }
  if (isHighlighter || style.fixedWidth)
    return stroked((path) => traceSmoothed(path, samples), paint, diameter)
  return filled(taperedOutline(samples, diameter), paint)
}

const FIELDS: Fields<StrokeFields> = {
  ink: { check: (ink) => ink instanceof Uint8Array, fallback: null, storage: 'fixed', isRequired: true },
}

export const pen: ShapeKind = {
  name: () => t('Pen stroke'),
  fields: FIELDS,
  styles: ['stroke', 'strokeWidth', 'opacity', 'fixedWidth'],
  body: 'stroke',
  outline: (shape, path) => tracePolyline(path, unpackInk(shape)),
  figures: (shape, look) => [inkFigure(unpackInk(shape), shape, look)],
  reach: (shape) => inkDiameter(shape),
}

export const highlighter: ShapeKind = {
  ...pen,
  name: () => t('Highlight'),
  firstStyle: { stroke: 'yellow', strokeWidth: 2 },
  styles: ['stroke', 'strokeWidth'],
  reach: (shape) => inkDiameter(shape) * 0.61,
  opacity: 0.38,
}
