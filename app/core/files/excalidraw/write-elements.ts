import { coverOf, edgeOf, opacityOf, textPaintOf } from '../../board/drawing/appearance'
import { boundsOfPoints, boxOf, type Box } from '../../board/geometry/bounds'
import { add, clamp, subtract } from '../../board/geometry/point'
import { firstOf, type Polyline } from '../../board/geometry/polyline'
import { unpackInk } from '../../board/ink'
import { isFrame, kindOf } from '../../board/kinds'
import { inkDiameter } from '../../board/kinds/stroke'
import { paintOf, type ColorRole } from '../../board/palette'
import { middleOf, toBoard } from '../../board/placement'
import type { Binding, Shape } from '../../board/shape'
import type { Head } from '../../board/style'
import type { TextBlock } from '../../board/text/text-block'
import { markersOf, plainTextOf } from '../export/plain-text'
import { extrasOf } from './extras'
import { iconElementOf } from './icons'
import { DIAMETER, inkColorOf, storedPoints, theirPressure } from './ink'
import { ARROWHEADS, CAPPED_RADIUS, DOWN, FAMILY_NUMBERS, FONT_MATCHES, sidesFor } from './vocabulary'

type Fields = Record<string, unknown>

/** What an element needs to know of the others in the file. */
export interface Neighbours {
  frameAround(shape: Shape): string | null
  /** Innermost first. A table is one more group, of its outline and its cells. */
  groupsOf(shape: Shape): readonly string[]
  canBindTo(id: string): boolean
  arrowsAt(id: string): readonly string[]
}

/** The kind of `roundness` for a curve or a diamond. */
const PROPORTIONAL_RADIUS = 2

const rounded = (value: number): number => Math.round(value * 1000) / 1000
const css = (color: string, role: ColorRole): string => paintOf(color, role, 'light') ?? 'transparent'
const headName = (head: Head): string | null => ARROWHEADS.find(([ours]) => ours === head)?.[1] ?? null

export const isArrow = (shape: Shape): boolean =>
  !!kindOf(shape).tiesEnds || (!!shape.points && (shape.startHead !== 'none' || shape.endHead !== 'none'))

function common(shape: Shape, neighbours: Neighbours): Fields {
  const { id, x, y, width, height, angle, fillStyle, strokeWidth, roughness, link, locked } = shape
  return {
    ...{ id, x, y, width, height, angle, fillStyle, strokeWidth, roughness, link, locked },
    strokeColor: css(shape.stroke, 'ink'),
    backgroundColor: css(shape.fill, 'fill'),
    strokeStyle: shape.dash,
    opacity: Math.round(opacityOf(shape) * 100),
    roundness: null,
    seed: shape.seed || 1,
    groupIds: neighbours.groupsOf(shape),
    frameId: isFrame(shape) ? null : neighbours.frameAround(shape),
    boundElements: null,
    ...{ version: 1, versionNonce: 1, updated: 1, isDeleted: false },
  }
}

/** An element that is placed by board points sits at its first. */
function through(points: Polyline): Fields {
  const start = firstOf(points)
  const offsets = points.map((point) => subtract(point, start))
  return {
    ...boxOf(boundsOfPoints(points)),
    x: start.x,
    y: start.y,
    angle: 0,
    points: offsets.map(({ x, y }) => [rounded(x), rounded(y)]),
  }
}

function line(shape: Shape, neighbours: Neighbours): Fields {
  // `focus` and `gap` are for Excalidraw before 2026, and `mode` for after.
  const bind = (binding: Binding | null): Fields | null => {
    if (!binding || !isArrow(shape) || !neighbours.canBindTo(binding.shape)) return null
    const { x, y } = binding.anchor
    const isInside = binding.exact && Math.min(x, y) > 0 && Math.max(x, y) < 1
    return {
      elementId: binding.shape,
      fixedPoint: [x, y],
      mode: isInside ? 'inside' : 'orbit',
      focus: 0,
      gap: 5,
    }
  }
  return {
    type: isArrow(shape) ? 'arrow' : 'line',
    ...through((shape.course ?? shape.points ?? []).map((point) => add(point, shape))),
    roundness: shape.route === 'curved' ? { type: PROPORTIONAL_RADIUS } : null,
    elbowed: isArrow(shape) && shape.route === 'elbow',
    startBinding: bind(shape.start),
    endBinding: bind(shape.end),
    startArrowhead: headName(shape.startHead),
    endArrowhead: headName(shape.endHead),
  }
}

const edgeOnBoard = (shape: Shape): Polyline => edgeOf(shape).map((point) => toBoard(shape, point))

function stroke(shape: Shape, isEven: boolean): Fields {
  const pressures = unpackInk(shape).map(({ pressure }) => (isEven ? 0.5 : rounded(theirPressure(pressure))))
  return {
    type: 'freedraw',
    ...through(storedPoints(edgeOnBoard(shape))),
    strokeColor: inkColorOf(shape),
    backgroundColor: 'transparent',
    strokeWidth: rounded(inkDiameter(shape) / DIAMETER),
    pressures: [...pressures, ...pressures.slice(-1)],
    simulatePressure: false,
  }
}

function image({ image, crop, flipX, flipY }: Shape): Fields {
  const inPixels = (part: Box, naturalWidth: number, naturalHeight: number): Fields => ({
    x: part.x * naturalWidth,
    y: part.y * naturalHeight,
    width: part.width * naturalWidth,
    height: part.height * naturalHeight,
    naturalWidth,
    naturalHeight,
  })
  return {
    type: 'image',
    fileId: image?.blob ?? null,
    status: 'saved',
    scale: [flipX ? -1 : 1, flipY ? -1 : 1],
    crop: crop && image && inPixels(crop, image.width, image.height),
  }
}

/** The lines as they are wrapped, with a list's marker before the first of each paragraph. */
function shownText(shape: Shape, { lines }: TextBlock): string {
  const markers = markersOf(shape)
  return lines.map(({ from, text }) => (markers.get(from) ?? '') + text).join('\n')
}

function words(shape: Shape, label: TextBlock): Fields {
  const fontFamily = FAMILY_NUMBERS[label.font]
  const match = FONT_MATCHES.get(fontFamily)
  const scale = match?.font === label.font ? match.scale : 1
  const left = label.lines.reduce((least, { x }) => Math.min(least, x), Infinity)
  const right = label.lines.reduce((most, { x, width }) => Math.max(most, x + width), left)
  const { isBareText } = kindOf(shape)
  const box = isBareText ? label : { ...label, x: left, width: right - left }
  const middle = toBoard(shape, middleOf(box))
  return {
    type: 'text',
    x: middle.x - box.width / 2,
    y: middle.y - box.height / 2,
    width: box.width,
    height: box.height,
    text: shownText(shape, label),
    originalText: plainTextOf(shape),
    fontFamily,
    fontSize: Math.round((label.fontSize / scale) * 100) / 100,
    lineHeight: clamp(rounded(label.lineHeight * scale), 0.5, 5),
    textAlign: sidesFor(shape.text)[label.align],
    verticalAlign: isBareText ? 'top' : DOWN[shape.verticalAlign],
    autoResize: !shape.wraps,
    containerId: null,
    strokeColor: textPaintOf(shape, 'light'),
    backgroundColor: 'transparent',
  }
}

/** How shapes of one kind go out. */
interface Counterpart {
  body(shape: Shape, neighbours: Neighbours): Fields & { readonly customData?: object }
  /** Its words are a text bound to it, a text grouped with it, or part of the element itself. */
  readonly label: 'bound' | 'grouped' | 'own'
  /** It goes out as a line, and Excalidraw binds nothing to lines. */
  readonly refusesArrows?: true
}

const closed = (type: string): Counterpart => ({
  body: ({ rounding }) => ({ type, roundness: rounding ? { type: CAPPED_RADIUS, value: rounding } : null }),
  label: 'bound',
})

const POLYGON: Counterpart = {
  body: (shape) => ({ type: 'line', ...through(edgeOnBoard(shape)), polygon: true }),
  label: 'grouped',
  refusesArrows: true,
}

/** A plain rectangle in the colour that a shape is painted. */
const panel = (shape: Shape, strokeColor: string, rounding: number): Fields => ({
  ...{
    type: 'rectangle',
    strokeColor,
    strokeWidth: 1,
    backgroundColor: coverOf(shape, 'light') ?? 'transparent',
  },
  roundness: rounding ? { type: CAPPED_RADIUS, value: rounding } : null,
})

const STAND_IN: Counterpart = { body: () => ({ type: 'rectangle', strokeStyle: 'dashed' }), label: 'grouped' }

const COUNTERPARTS = new Map(
  Object.entries<Counterpart>({
    rectangle: closed('rectangle'),
    diamond: closed('diamond'),
    ellipse: closed('ellipse'),
    pill: closed('rectangle'),
    subroutine: closed('rectangle'),
    class: closed('rectangle'),
    // Only the latest Excalidraw has sticky notes, and the others would drop one.
    note: {
      body: ({ fill, author }) => ({
        ...{ type: 'rectangle', strokeColor: 'transparent', fillStyle: 'solid', roughness: 0 },
        backgroundColor: css(fill, 'note'),
        customData: { meshboardNote: { fill, author } },
      }),
      label: 'bound',
    },
    line: { body: line, label: 'grouped' },
    arrow: { body: line, label: 'bound' },
    pen: { body: (shape) => stroke(shape, shape.fixedWidth), label: 'grouped' },
    highlighter: {
      body: (shape) => ({
        ...stroke(shape, true),
        customData: { meshboardHighlight: { stroke: shape.stroke } },
      }),
      label: 'grouped',
    },
    text: {
      body: (shape) => (shape.label ? words(shape, shape.label) : { type: 'text', text: '' }),
      label: 'own',
    },
    image: { body: image, label: 'grouped' },
    icon: { body: iconElementOf, label: 'grouped' },
    frame: {
      body: ({ text, fill }) => ({
        type: 'frame',
        name: text || null,
        customData: { meshboardFrame: { fill } },
      }),
      label: 'own',
    },
    table: { body: () => ({ type: 'rectangle', strokeColor: css('grey', 'ink') }), label: 'grouped' },
    cell: { body: (shape) => panel(shape, css('grey', 'ink'), 0), label: 'bound' },
    column: { body: (shape) => panel(shape, 'transparent', shape.rounding), label: 'grouped' },
    topic: { body: (shape) => panel(shape, 'transparent', shape.fontSize / 2), label: 'bound' },
    pin: {
      body: () => ({
        ...{ type: 'ellipse', width: 1, height: 1, strokeColor: 'transparent' },
        customData: { meshboardPin: true },
      }),
      label: 'own',
    },
  }),
)

const counterpartOf = (shape: Shape): Counterpart =>
  COUNTERPARTS.get(shape.type) ?? (kindOf(shape).isClosed ? POLYGON : STAND_IN)

export const takesArrows = (shape: Shape): boolean => !counterpartOf(shape).refusesArrows

/** A shape's element, and then its label's if it has one. */
export function elementsOf(shape: Shape, neighbours: Neighbours): Fields[] {
  const counterpart = counterpartOf(shape)
  const shared = common(shape, neighbours)
  const body = counterpart.body(shape, neighbours)
  const arrows = neighbours.arrowsAt(shape.id).map((id) => ({ id, type: 'arrow' }))
  const marks = { ...body.customData, ...extrasOf(shape) }
  const customData = Object.keys(marks).length > 0 ? marks : undefined
  const element = { ...shared, ...body, boundElements: arrows, customData }
  if (!shape.text || !shape.label || counterpart.label === 'own') return [element]
  const id = `${shape.id}-label`
  const label = { ...shared, ...words(shape, shape.label), id, link: null }
  if (counterpart.label === 'bound') {
    return [
      { ...element, boundElements: [...arrows, { id, type: 'text' }] },
      { ...label, containerId: shape.id },
    ]
  }
  const groupIds = [`${shape.id}-group`, ...neighbours.groupsOf(shape)]
  return [
    { ...element, groupIds },
    { ...label, groupIds, autoResize: false },
  ]
}
