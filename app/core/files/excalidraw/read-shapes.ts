import * as v from 'valibot'
import { boundsOfPoints, boxOf, centerOf, type Box } from '../../board/geometry/bounds'
import { flatten, traceSpline } from '../../board/geometry/path'
import { clamp, distance, rotate, type Point } from '../../board/geometry/point'
import { firstOf, lastOf, type Polyline } from '../../board/geometry/polyline'
import { packInk } from '../../board/ink'
import { inkDiameter } from '../../board/kinds/stroke'
import { paintOf, type Color } from '../../board/palette'
import { placeLine, type TurnedBox } from '../../board/placement'
import { LIMITS, type ShapeInput } from '../../board/shape'
import { Refusal } from '../refusal'
import { FrameFields, ImageFields, InkFields, LineFields, pointsIn, type Element } from './element'
import { HighlightMark, NoteMark, PinMark } from './extras'
import { CONSTANT_DIAMETER, DIAMETER, drawnSamples, inkColorOf } from './ink'
import { colorFrom } from '../colors'
import { fillStyleOf, headFrom, isRound, lineStyleOf, roundingOf, wordsIn } from './read-styles'

/** Excalidraw fills a stroke that ends this near its start. */
const LOOP_GAP = 8
const FRAME_NAME_SIZE = 14

function requireInRange(points: Polyline): void {
  if (points.some(({ x, y }) => !(Math.abs(x) <= LIMITS.coordinate && Math.abs(y) <= LIMITS.coordinate))) {
    throw new Refusal('coordinates')
  }
}

/** An element with a negative size reaches left or up. */
export function turnedBoxOf({ x, y, width, height, angle }: Element): TurnedBox {
  const corners = [
    { x, y },
    { x: x + width, y: y + height },
  ]
  requireInRange(corners)
  return { ...boxOf(boundsOfPoints(corners)), angle: angle % (2 * Math.PI) || 0 }
}

/** Bakes in an element's angle, which turns it about the middle of all that it draws. */
function turned<Spot extends Point>(points: Spot[], angle: number, drawn: () => Polyline): Spot[] {
  if (angle === 0) return points
  const middle = centerOf(boundsOfPoints(drawn()))
  return points.map((point) => ({ ...point, ...rotate(point, angle, middle) }))
}

function closedShape(element: Element): ShapeInput {
  const { type, raw, backgroundColor } = element
  if (v.is(PinMark, raw)) return { type: 'pin', x: element.x, y: element.y }
  if (v.is(NoteMark, raw)) {
    const { fill, author } = raw.customData.meshboardNote
    const isRecoloured = paintOf(fill, 'note', 'light') !== backgroundColor
    return {
      type: 'note',
      ...turnedBoxOf(element),
      fill: isRecoloured ? colorFrom(backgroundColor) : fill,
      author,
    }
  }
  const rounding = type === 'ellipse' ? 0 : roundingOf(element)
  return { type, ...turnedBoxOf(element), ...lineStyleOf(element), ...fillStyleOf(element), rounding }
}

function stickyNote(element: Element): ShapeInput {
  const fill = colorFrom(element.backgroundColor)
  return { type: 'note', ...turnedBoxOf(element), fill: fill === 'none' ? 'yellow' : fill }
}

function line(element: Element): ShapeInput {
  const fields = v.parse(LineFields, element.raw)
  const { x, y, width, height, angle } = element
  const listed: Point[] = pointsIn(element, fields.points)
  if (listed.length > LIMITS.linePoints) throw new Refusal('points')
  const points =
    listed.length > 1
      ? listed
      : [
          { x, y },
          { x: x + width, y: y + height },
        ]
  requireInRange(points)
  const isArrow = element.type === 'arrow'
  const route = isArrow && fields.elbowed ? 'elbow' : isRound(element) ? 'curved' : 'straight'
  const drawn = (): Polyline =>
    route === 'curved' ? flatten((path) => traceSpline(path, points)).flat() : points
  return {
    type: isArrow ? 'arrow' : 'line',
    ...placeLine(turned(points, angle, drawn)),
    ...lineStyleOf(element),
    ...(isArrow
      ? { startHead: headFrom(fields.startArrowhead), endHead: headFrom(fields.endArrowhead) }
      : fillStyleOf(element)),
    route,
  }
}

function strokeKindOf({ raw, strokeColor }: Element): { type: string; stroke: Color } {
  if (!v.is(HighlightMark, raw)) return { type: 'pen', stroke: colorFrom(strokeColor) }
  const highlight = { type: 'highlighter', stroke: raw.customData.meshboardHighlight.stroke }
  return inkColorOf(highlight) === strokeColor ? highlight : { ...highlight, stroke: colorFrom(strokeColor) }
}

/** A stroke, after the fill that Excalidraw gives one that closes. */
function stroke(element: Element): ShapeInput[] {
  const { points, pressures, simulatePressure, strokeOptions } = v.parse(InkFields, element.raw)
  if (points.length > LIMITS.inkSamples) throw new Refusal('points')
  const listed = pointsIn(element, points).map(({ x, y, index }) => {
    const pressure = pressures[index]
    return { x, y, pressure: typeof pressure === 'number' ? clamp(pressure, 0, 1) : 0.5 }
  })
  const raw = listed.length > 0 ? listed : [{ x: element.x, y: element.y, pressure: 0.5 }]
  requireInRange(raw)
  const input = turned(raw, element.angle, () => raw)
  const strokeWidth = clamp(element.strokeWidth || 1, 0.01, LIMITS.strokeWidth)
  const fixedWidth = strokeOptions?.variability === 'constant'
  const samples = drawnSamples(input, {
    strokeWidth,
    simulatePressure,
    streamline: strokeOptions?.streamline ?? 0.5,
  })
  const diameter = strokeWidth * (fixedWidth ? CONSTANT_DIAMETER : DIAMETER)
  const kind = strokeKindOf(element)
  const pen = {
    ...kind,
    // Someone who drew with a hairline was zoomed in, and drew fine detail.
    ...packInk(samples, clamp(1 / strokeWidth, 1, 100)),
    strokeWidth: Math.round((diameter / inkDiameter({ ...kind, strokeWidth: 1 })) * 256) / 256,
    fixedWidth,
  }
  const fill = fillStyleOf(element)
  if (fill.fill === 'none' || input.length < 3 || distance(firstOf(input), lastOf(input)) > LOOP_GAP)
    return [pen]
  const step = Math.ceil(input.length / (LIMITS.linePoints - 1))
  const outline = [...input.filter((_, index) => index % step === 0), firstOf(input)]
  return [{ type: 'line', ...placeLine(outline), ...lineStyleOf(element), ...fill, stroke: 'none' }, pen]
}

function image(element: Element): ShapeInput {
  const { fileId, scale, crop } = v.parse(ImageFields, element.raw)
  const shown: Box | null = crop && {
    x: clamp(crop.x / crop.naturalWidth, 0, 1),
    y: clamp(crop.y / crop.naturalHeight, 0, 1),
    width: clamp(crop.width / crop.naturalWidth, 1e-6, 1),
    height: clamp(crop.height / crop.naturalHeight, 1e-6, 1),
  }
  return {
    type: 'image',
    ...turnedBoxOf(element),
    // The size in pixels is known once the picture is decoded.
    image: { blob: fileId ?? '', width: 1, height: 1 },
    flipX: scale[0] < 0,
    flipY: scale[1] < 0,
    crop: shown,
  }
}

function text(element: Element): ShapeInput[] {
  const { shown, typed, wraps, color, style } = wordsIn(element)
  if (shown === '') return []
  return [
    { type: 'text', ...turnedBoxOf(element), ...style, text: wraps ? typed : shown, wraps, stroke: color },
  ]
}

function frame(element: Element): ShapeInput {
  const { name, customData } = v.parse(FrameFields, element.raw)
  return {
    type: 'frame',
    ...turnedBoxOf(element),
    angle: 0,
    text: name,
    fill: customData?.meshboardFrame.fill,
    fontSize: FRAME_NAME_SIZE,
  }
}

/** The shapes that draw an element, not yet tied to any other, or null for a kind that has no match. */
export function shapesOf(element: Element): ShapeInput[] | null {
  switch (element.type) {
    case 'rectangle':
    case 'diamond':
    case 'ellipse':
      return [closedShape(element)]
    case 'stickynote':
      return [stickyNote(element)]
    case 'line':
    case 'draw':
    case 'arrow':
      return [line(element)]
    case 'freedraw':
      return stroke(element)
    case 'text':
      return text(element)
    case 'image':
      return [image(element)]
    case 'frame':
    case 'magicframe':
      return [frame(element)]
    case 'selection':
      return []
    default:
      return null
  }
}
