import { traceCorners, traceEllipse, tracePolyline, type Trace } from '../geometry/path'
import { add, angleTo, rotate, type Point } from '../geometry/point'
import { firstOf, lengthOf, pointAlong, type Polyline } from '../geometry/polyline'
import { CANVAS_COLOR, inkOn } from '../palette'
import type { Shape } from '../shape'
import type { Head } from '../style'
import { filled, type Figure, type Look } from './figure'
import { lineFigure } from './styled-outline'

/** Coordinates are in head lengths: back from the tip along the line, then sideways. */
type Spot = readonly [back: number, side: number]
type Inside = 'solid' | 'hollow'
type Part = { spots: readonly Spot[]; inside?: Inside } | { circleAt: number; inside: Inside }

const CIRCLE_RADIUS = 0.35
const TRIANGLE: Spot[] = [[0, 0], [1, 0.45], [1, -0.45]] // prettier-ignore
const DIAMOND: Spot[] = [[0, 0], [0.6, 0.4], [1.2, 0], [0.6, -0.4]] // prettier-ignore
const CROWS_FOOT: Part = { spots: [[0, 0.5], [0.9, 0], [0, -0.5]] } // prettier-ignore
const bar = (back: number): Part => ({ spots: [[back, 0.5], [back, -0.5]] }) // prettier-ignore

const PARTS: Readonly<Record<Head, readonly Part[]>> = {
  none: [],
  arrow: [{ spots: [[1, 0.5], [0, 0], [1, -0.5]] }], // prettier-ignore
  triangle: [{ spots: TRIANGLE, inside: 'solid' }],
  'triangle-outline': [{ spots: TRIANGLE, inside: 'hollow' }],
  circle: [{ circleAt: CIRCLE_RADIUS, inside: 'solid' }],
  'circle-outline': [{ circleAt: CIRCLE_RADIUS, inside: 'hollow' }],
  diamond: [{ spots: DIAMOND, inside: 'solid' }],
  'diamond-outline': [{ spots: DIAMOND, inside: 'hollow' }],
  bar: [bar(0)],
  one: [bar(0.7)],
  many: [CROWS_FOOT],
  'one-or-many': [CROWS_FOOT, bar(1)],
  'exactly-one': [bar(0.6), bar(1)],
  'zero-or-one': [bar(0.6), { circleAt: 1.35, inside: 'hollow' }],
  'zero-or-many': [CROWS_FOOT, { circleAt: 1.35, inside: 'hollow' }],
}

export const headLength = ({ strokeWidth }: Shape): number => strokeWidth * 3 + 8 * Math.min(strokeWidth, 1)

/** The head at the start of `line`. */
export function headFigures(shape: Shape, head: Head, line: Polyline, look: Look): Figure[] {
  if (head === 'none') return []
  const tip = firstOf(line)
  const size = Math.min(headLength(shape), lengthOf(line) / 2)
  const angle = angleTo(tip, pointAlong(line, size))
  const place = ([back, side]: Spot): Point => add(tip, rotate({ x: back * size, y: side * size }, angle))
  const solid = inkOn(shape.stroke, look)
  // Ink that has changed its shade is now close to the board's colour.
  const isChanged = solid !== inkOn(shape.stroke, { theme: look.theme })
  const insides = { solid, hollow: (isChanged && look.ground) || CANVAS_COLOR[look.theme] }
  return PARTS[head].flatMap((part) => {
    const trace: Trace = (path) => {
      if ('circleAt' in part)
        traceEllipse(path, place([part.circleAt, 0]), size * CIRCLE_RADIUS, size * CIRCLE_RADIUS)
      else if (part.inside) traceCorners(path, part.spots.map(place), 0, true)
      else tracePolyline(path, part.spots.map(place))
    }
    const edge = lineFigure(shape, trace, look, false)
    return part.inside ? [filled(trace, insides[part.inside]), edge] : [edge]
  })
}
