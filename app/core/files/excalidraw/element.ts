import * as v from 'valibot'
import { isRecord } from '../../board/document/field'
import type { Point } from '../../board/geometry/point'
import type { TurnedBox } from '../../board/placement'
import { DASHES, FILL_STYLES } from '../../board/style'

// Excalidraw repairs a field that is absent or unsound, so files with such fields exist.
const number = (otherwise: number): v.GenericSchema<unknown, number> => v.fallback(v.number(), otherwise)
const string = (otherwise: string): v.GenericSchema<unknown, string> => v.fallback(v.string(), otherwise)
const flag = (otherwise: boolean): v.GenericSchema<unknown, boolean> => v.fallback(v.boolean(), otherwise)

function maybe<Value>(schema: v.GenericSchema<unknown, Value>): v.GenericSchema<unknown, Value | null> {
  return v.fallback(v.nullable(schema), null)
}

const binding = maybe(v.object({ elementId: v.string() }))
/** Lists of points are most of a file, so they are checked by hand. */
const list = v.fallback(v.custom<unknown[]>(Array.isArray), [])

const Roundness = maybe(v.object({ type: v.number(), value: number(32) }))

export const TextFields = v.object({
  text: string(''),
  originalText: string(''),
  font: string(''),
  fontFamily: number(1),
  fontSize: number(20),
  lineHeight: number(0),
  textAlign: string('left'),
  verticalAlign: string('top'),
  autoResize: flag(true),
  containerId: maybe(v.string()),
})

export const LineFields = v.object({
  points: list,
  startBinding: binding,
  endBinding: binding,
  startArrowhead: maybe(v.string()),
  endArrowhead: v.fallback(v.nullable(v.string()), 'arrow'),
  elbowed: flag(false),
})

export const InkFields = v.object({
  points: list,
  pressures: list,
  simulatePressure: flag(false),
  strokeOptions: maybe(v.object({ variability: string('variable'), streamline: number(0.5) })),
})

export const ImageFields = v.object({
  fileId: maybe(v.string()),
  scale: v.fallback(v.tuple([v.number(), v.number()]), [1, 1]),
  crop: maybe(
    v.object({
      x: v.number(),
      y: v.number(),
      width: v.number(),
      height: v.number(),
      naturalWidth: v.pipe(v.number(), v.gtValue(0)),
      naturalHeight: v.pipe(v.number(), v.gtValue(0)),
    }),
  ),
})

export const FrameFields = v.object({
  name: string(''),
  customData: maybe(v.object({ meshboardFrame: v.object({ fill: v.string() }) })),
})

/** The fields that every element has, and the element as it came, for reading those of its kind. */
export interface Element extends TurnedBox {
  readonly raw: unknown
  readonly id: string
  readonly type: string
  readonly opacity: number
  readonly strokeColor: string
  readonly backgroundColor: string
  readonly fillStyle: (typeof FILL_STYLES)[number]
  readonly strokeWidth: number
  readonly strokeStyle: (typeof DASHES)[number]
  readonly roughness: number
  readonly seed: number
  readonly roundness: v.InferOutput<typeof Roundness>
  readonly strokeSharpness: string
  readonly groupIds: string[]
  readonly frameId: string | null
  readonly boundElements: unknown[]
  readonly link: string | null
  readonly locked: boolean
}

const isNumber = (value: unknown): value is number => typeof value === 'number' && !Number.isNaN(value)
const isString = (value: unknown): value is string => typeof value === 'string'
const numberOr = (value: unknown, otherwise: number): number => (isNumber(value) ? value : otherwise)
const stringOr = <Other>(value: unknown, otherwise: Other): string | Other =>
  isString(value) ? value : otherwise

/** Null for a damaged element. By hand, since a schema of this many fields took a fifth of the time to read a file. */
export function readElement(raw: unknown): Element | null {
  if (!isRecord(raw) || !isString(raw.type)) return null
  // JSON writes a number that is not one as null. Anything else here means that the element is damaged.
  const [x, y, width, height] = [raw.x ?? 0, raw.y ?? 0, raw.width ?? 0, raw.height ?? 0]
  if (!isNumber(x) || !isNumber(y) || !isNumber(width) || !isNumber(height)) return null
  const { groupIds, boundElements } = raw
  return {
    raw,
    id: stringOr(raw.id, ''),
    type: raw.type,
    x,
    y,
    width,
    height,
    angle: numberOr(raw.angle, 0),
    opacity: numberOr(raw.opacity, 100),
    strokeColor: stringOr(raw.strokeColor, '#1e1e1e'),
    backgroundColor: stringOr(raw.backgroundColor, 'transparent'),
    fillStyle: FILL_STYLES.find((style) => style === raw.fillStyle) ?? 'solid',
    strokeWidth: numberOr(raw.strokeWidth, 2),
    strokeStyle: DASHES.find((dash) => dash === raw.strokeStyle) ?? 'solid',
    roughness: numberOr(raw.roughness, 1),
    seed: numberOr(raw.seed, 1),
    roundness: raw.roundness ? v.parse(Roundness, raw.roundness) : null,
    strokeSharpness: stringOr(raw.strokeSharpness, 'sharp'),
    groupIds: Array.isArray(groupIds) && groupIds.every(isString) ? groupIds : [],
    frameId: stringOr(raw.frameId, null),
    boundElements: Array.isArray(boundElements) ? boundElements : [],
    link: stringOr(raw.link, null),
    locked: raw.locked === true,
  }
}

/** An element's points on the board, before it is turned, each with its place in the list. */
export function pointsIn({ x, y }: Element, points: readonly unknown[]): (Point & { index: number })[] {
  const found: (Point & { index: number })[] = []
  // A file has hundreds of thousands, and `flatMap` is several times slower.
  points.forEach((point, index) => {
    if (Array.isArray(point) && typeof point[0] === 'number' && typeof point[1] === 'number')
      found.push({ x: x + point[0], y: y + point[1], index })
  })
  return found
}
