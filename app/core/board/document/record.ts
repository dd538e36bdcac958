import { clamp, type Point } from '../geometry/point'
import { kindOf } from '../kinds'
import { safeLink } from '../link'
import { isColor } from '../palette'
import {
  LIMITS,
  PAPERS,
  type Comment,
  type Placement,
  type Shape,
  type ShapeData,
  type ShapeInput,
  type ShapePatch,
  type Writable,
} from '../shape'
import { ALIGNMENTS, DASHES, DEFAULT_STYLE, FILL_STYLES, FONTS, HEADS, ROUTES } from '../style'
import { isOrderKey } from './order'

/** A shape's fields as plain data, without those that have their default. */
export type ShapeRecord = Readonly<Record<string, unknown>>
export type Field = Exclude<keyof ShapeData, 'id' | 'foreign'>

// These run for every field of every shape as a board opens, so they are plain predicates and not a schema.
type Check = (value: unknown) => boolean

export const isRecord = (value: unknown): value is ShapeRecord => typeof value === 'object' && value !== null

const RANGES = {
  x: [-LIMITS.coordinate, LIMITS.coordinate],
  y: [-LIMITS.coordinate, LIMITS.coordinate],
  width: [0, 2 * LIMITS.coordinate],
  height: [0, 2 * LIMITS.coordinate],
  angle: [-1000, 1000],
  strokeWidth: [0.01, LIMITS.strokeWidth],
  opacity: [0, 1],
  rounding: [0, LIMITS.coordinate],
  roughness: [0, 3],
  fontSize: [0.1, LIMITS.fontSize],
  lineHeight: [0.5, 5],
  seed: [0, 2 ** 32],
  votes: [0, 1e6],
} as const

function between(min: number, max: number): Check {
  return (value) => typeof value === 'number' && value >= min && value <= max
}
function stringUpTo(length: number): Check {
  return (value) => typeof value === 'string' && value.length <= length
}
function listOf(check: Check, min: number, max: number): Check {
  return (value) => Array.isArray(value) && value.length >= min && value.length <= max && value.every(check)
}
function recordWith(checks: Record<string, Check>): Check {
  const entries = Object.entries(checks)
  return (value) => isRecord(value) && entries.every(([key, check]) => check(value[key]))
}
function oneOf(options: readonly unknown[]): Check {
  return (value) => options.includes(value)
}
function orNull(check: Check): Check {
  return (value) => value === null || check(value)
}

const isBoolean = oneOf([true, false])
const isId = stringUpTo(LIMITS.idLength)
const isOffset = between(-2 * LIMITS.coordinate, 2 * LIMITS.coordinate)
const isShare = between(0, 1)
const isVisibleShare = between(1e-6, 1)
const isAnchor = recordWith({ x: between(-100, 100), y: between(-100, 100) })
const isBinding = orNull(recordWith({ shape: isId, anchor: isAnchor, exact: isBoolean }))
const isAuthor = stringUpTo(200)

export const isComment = recordWith({
  id: isId,
  author: isAuthor,
  text: stringUpTo(LIMITS.commentLength),
  number: between(0, Number.MAX_SAFE_INTEGER),
  resolved: isBoolean,
}) as (value: unknown) => value is Comment

const OTHER_CHECKS: Record<Exclude<Field, keyof typeof RANGES>, Check> = {
  type: isId,
  flipX: isBoolean,
  flipY: isBoolean,
  wraps: isBoolean,
  points: orNull(listOf(recordWith({ x: isOffset, y: isOffset }), 2, LIMITS.linePoints)),
  frame: orNull(isId),
  crop: orNull(recordWith({ x: isShare, y: isShare, width: isVisibleShare, height: isVisibleShare })),
  stroke: isColor,
  fill: isColor,
  textColor: isColor,
  fillStyle: oneOf(FILL_STYLES),
  dash: oneOf(DASHES),
  fixedWidth: isBoolean,
  font: oneOf(FONTS),
  align: oneOf(ALIGNMENTS),
  verticalAlign: oneOf(ALIGNMENTS),
  route: oneOf(ROUTES),
  startHead: oneOf(HEADS),
  endHead: oneOf(HEADS),
  order: isOrderKey,
  groups: listOf(isId, 0, LIMITS.groupDepth),
  locked: isBoolean,
  link: orNull((value) => typeof value === 'string' && safeLink(value) !== null),
  start: isBinding,
  end: isBinding,
  text: stringUpTo(LIMITS.textLength),
  ink: orNull((value) => value instanceof Uint8Array),
  image: orNull(recordWith({ blob: stringUpTo(128), width: between(1e-3, 1e6), height: between(1e-3, 1e6) })),
  author: isAuthor,
  paper: oneOf(PAPERS),
  comments: listOf(isComment, 0, LIMITS.comments),
}

const CHECKS: ReadonlyMap<string, Check> = new Map([
  ...Object.entries(RANGES).map(([field, [min, max]]): [string, Check] => [field, between(min, max)]),
  ...Object.entries(OTHER_CHECKS),
])

const DEFAULT_PLACEMENT: Placement = {
  x: 0,
  y: 0,
  width: 0,
  height: 0,
  angle: 0,
  flipX: false,
  flipY: false,
  wraps: false,
  points: null,
  frame: null,
  crop: null,
}

export const PLACEMENT_FIELDS = Object.keys(DEFAULT_PLACEMENT) as readonly (keyof Placement)[]
const PLACEMENT_CHECKS = new Map([...CHECKS].filter(([field]) => field in DEFAULT_PLACEMENT))
const FIELDS = [...CHECKS.keys()] as readonly Field[]

const DEFAULTS: Shape = {
  id: '',
  type: '',
  ...DEFAULT_PLACEMENT,
  ...DEFAULT_STYLE,
  order: 'a0',
  groups: [],
  locked: false,
  link: null,
  start: null,
  end: null,
  text: '',
  ink: null,
  image: null,
  author: '',
  paper: 'plain',
  votes: 0,
  comments: [],
  seed: 0,
  foreign: null,
  label: null,
  caption: null,
  course: null,
  clip: null,
  minX: 0,
  minY: 0,
  maxX: 0,
  maxY: 0,
}

/**
 * Every shape is a copy of this. V8 lays a parsed object out flat, and one built from spreads as a slow table.
 * Fields start as null, or V8 would rebuild every copy when one that it took for whole numbers got a fraction.
 */
const BLANK: Shape = Object.assign(
  JSON.parse(JSON.stringify(DEFAULTS, (key, value) => (key ? null : value))),
  DEFAULTS,
)

export const isValid = (field: string, value: unknown): boolean => CHECKS.get(field)?.(value) ?? false

/** Sets a field if the value is sound. */
export function readField(shape: Writable<Shape>, field: string, value: unknown): void {
  if (isValid(field, value)) (shape as unknown as Record<string, unknown>)[field] = value
}

export const isPlacementField = (field: string): boolean => PLACEMENT_CHECKS.has(field)

export function isPlacement(record: unknown): record is ShapeRecord {
  if (!isRecord(record)) return false
  for (const field in record) if (PLACEMENT_CHECKS.get(field)?.(record[field]) === false) return false
  return true
}

/** Replaces a shape's whole placement, unless any of the new one is unsound. */
export function readPlacement(shape: Writable<Shape>, record: unknown): void {
  if (!isPlacement(record) || !!record.points !== !!shape.points) return
  const placed = record as Partial<Placement>
  // Field by field: this runs for every shape that was ever moved, and a loop over names is several times slower.
  shape.x = placed.x ?? DEFAULT_PLACEMENT.x
  shape.y = placed.y ?? DEFAULT_PLACEMENT.y
  shape.width = placed.width ?? DEFAULT_PLACEMENT.width
  shape.height = placed.height ?? DEFAULT_PLACEMENT.height
  shape.angle = placed.angle ?? DEFAULT_PLACEMENT.angle
  shape.flipX = placed.flipX ?? DEFAULT_PLACEMENT.flipX
  shape.flipY = placed.flipY ?? DEFAULT_PLACEMENT.flipY
  shape.wraps = placed.wraps ?? DEFAULT_PLACEMENT.wraps
  shape.points = placed.points ?? DEFAULT_PLACEMENT.points
  shape.frame = placed.frame ?? DEFAULT_PLACEMENT.frame
  shape.crop = placed.crop ?? DEFAULT_PLACEMENT.crop
  conform(shape)
}

function conform(shape: Writable<Shape>): void {
  if (!shape.points && shape.type !== 'frame') return
  shape.angle = 0
  shape.flipX = shape.flipY = false
}

/** The shape in a record, not yet settled. An unsound style gets its default; with no sound place there is no shape. */
export function readRecord(id: string, record: unknown): Writable<Shape> | null {
  if (!isRecord(record) || !isId(id)) return null
  const shape: Writable<Shape> = { ...BLANK }
  const fields = shape as unknown as Record<string, unknown>
  shape.id = id
  let foreign: [string, unknown][] | undefined
  for (const field of Object.keys(record)) {
    const check = CHECKS.get(field)
    if (!check) (foreign ??= []).push([field, record[field]])
    else if (check(record[field])) fields[field] = record[field]
    else if (isPlacementField(field)) return null
  }
  if (foreign) shape.foreign = Object.fromEntries(foreign)
  const { body } = kindOf(shape)
  if (!shape.type || (body === 'line' && !shape.points) || (body === 'stroke' && !shape.ink)) return null
  if (body !== 'line') shape.points = null
  conform(shape)
  return shape
}

/** A value as it is stored: within its limits, and rounded to the shorter of the two floats that Yjs writes. */
export function storedValue(field: Field, value: unknown): unknown {
  if (field === 'points' && Array.isArray(value)) {
    return value.map(({ x, y }: Point) => ({ x: compact(x), y: compact(y) }))
  }
  if (!(field in RANGES) || typeof value !== 'number') return value
  const [min, max] = RANGES[field as keyof typeof RANGES]
  const isLength = field === 'x' || field === 'y' || field === 'width' || field === 'height'
  return clamp(isLength ? compact(value) : value, min, max)
}

function compact(length: number): number {
  return Math.round(length * 1024) / 1024 || 0
}

/** Some fields of a shape as they are stored, with a patch laid over them. */
export function pickRecord(
  shape: Partial<ShapeData>,
  fields: readonly Field[],
  patch: Partial<ShapeData>,
): Record<string, unknown> {
  const record: Record<string, unknown> = {}
  for (const field of fields) {
    const value = patch[field] === undefined ? shape[field] : patch[field]
    const isDefault =
      value === undefined || value === BLANK[field] || (Array.isArray(value) && value.length === 0)
    if (!isDefault) record[field] = storedValue(field, value)
  }
  return record
}

/** A shape as plain data, with its text and without its id. `readRecord` reverses it. */
export function recordOf(shape: ShapeInput): ShapeRecord {
  return patchedRecordOf(shape, {})
}

export function patchedRecordOf(shape: ShapeInput, patch: ShapePatch): ShapeRecord {
  const record = pickRecord(shape, FIELDS, patch)
  return shape.foreign ? { ...shape.foreign, ...record } : record
}
