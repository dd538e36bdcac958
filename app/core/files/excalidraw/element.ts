import * as v from 'valibot'
import type { Point } from '../../board/geometry/point'
import { DASHES, FILL_STYLES } from '../../board/style'

// Excalidraw repairs a field that is absent or unsound, so files with such fields exist.
const number = (otherwise: number): v.GenericSchema<unknown, number> => v.fallback(v.number(), otherwise)
const string = (otherwise: string): v.GenericSchema<unknown, string> => v.fallback(v.string(), otherwise)
const flag = (otherwise: boolean): v.GenericSchema<unknown, boolean> => v.fallback(v.boolean(), otherwise)

function maybe<Value>(schema: v.GenericSchema<unknown, Value>): v.GenericSchema<unknown, Value | null> {
  return v.fallback(v.nullable(schema), null)
}

/** JSON writes a number that is not one as null. Anything else here means that the element is damaged. */
const length = v.nullish(v.number(), 0)
const binding = maybe(v.object({ elementId: v.string() }))
/** Lists of points are most of a file, so they are checked by hand. */
const list = v.fallback(v.custom<unknown[]>(Array.isArray), [])

const Common = v.object({
  id: string(''),
  type: v.string(),
  x: length,
  y: length,
  width: length,
  height: length,
  angle: number(0),
  opacity: number(100),
  strokeColor: string('#1e1e1e'),
  backgroundColor: string('transparent'),
  fillStyle: v.fallback(v.picklist(FILL_STYLES), 'solid'),
  strokeWidth: number(2),
  strokeStyle: v.fallback(v.picklist(DASHES), 'solid'),
  roughness: number(1),
  seed: number(1),
  roundness: maybe(v.object({ type: v.number(), value: number(32) })),
  strokeSharpness: string('sharp'),
  groupIds: v.fallback(v.array(v.string()), []),
  frameId: maybe(v.string()),
  boundElements: list,
  link: maybe(v.string()),
  locked: flag(false),
})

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
export type Element = v.InferOutput<typeof Common> & { readonly raw: unknown }

export function readElement(raw: unknown): Element | null {
  const parsed = v.safeParse(Common, raw)
  return parsed.success ? Object.assign(parsed.output, { raw }) : null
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
