import { t } from '../../language/translate'
import { EditError } from '../edit-error'
import { ALL_KINDS, kindOf } from '../kinds'
import type { ShapeKind } from '../kinds/kind'
import {
  CONTENT_LAYER,
  type Derived,
  type Shape,
  type ShapeData,
  type ShapeInput,
  type ShapePatch,
  type Writable,
} from '../shape'
import { COMMON_FIELDS } from './common-fields'
import { isId, isRecord, type Field } from './field'

/** A shape's fields as plain data, without those that have their default. */
export type ShapeRecord = Readonly<Record<string, unknown>>
type FieldTable = ReadonlyMap<string, Field>

const tableOf = (...groups: (object | undefined)[]): FieldTable =>
  new Map(groups.flatMap((group) => Object.entries(group ?? {})))

const TABLES = new Map<ShapeKind, FieldTable>(
  ALL_KINDS.map((kind) => [kind, tableOf(COMMON_FIELDS, kind.fields)]),
)

/** The fields of all kinds together. */
export const ALL_FIELDS = tableOf(COMMON_FIELDS, ...ALL_KINDS.map((kind) => kind.fields), COMMON_FIELDS)

/** The fields that have a map of their own, in any kind. */
export const SEPARATE_FIELDS = new Set(
  [...TABLES.values()].flatMap((fields) =>
    [...fields].flatMap(([name, { storage }]) => (storage === 'separate' ? name : [])),
  ),
)

/** The fields that a shape's kind has. */
export const fieldsOf = (shape: { readonly type: string }): FieldTable =>
  TABLES.get(kindOf(shape)) ?? ALL_FIELDS

const UNSETTLED: Derived = {
  label: null,
  caption: null,
  course: null,
  clip: null,
  chosen: null,
  laid: null,
  layer: CONTENT_LAYER,
  minX: 0,
  minY: 0,
  maxX: 0,
  maxY: 0,
}

const DEFAULTS = {
  id: '',
  ...Object.fromEntries([...ALL_FIELDS].map(([name, { fallback }]) => [name, fallback])),
  foreign: null,
  ...UNSETTLED,
}

/**
 * Every shape is a copy of this. V8 lays a parsed object out flat, and one built from spreads as a slow table.
 * Fields start as null, or V8 would rebuild every copy when one that it took for whole numbers got a fraction.
 */
const BLANK: Shape = Object.assign(
  JSON.parse(JSON.stringify(DEFAULTS, (key, value) => (key ? null : value))),
  DEFAULTS,
)

const REQUIRED = new Map(
  [...TABLES].map(([kind, fields]) => [
    kind,
    [...fields].flatMap(([name, { isRequired }]) => (isRequired ? name : [])),
  ]),
)

const PLACED = new Map(
  [...TABLES].map(([kind, fields]) => [
    kind,
    [...fields].flatMap(([name, field]) => (field.storage === 'placement' ? { name, field } : [])),
  ]),
)

export const valuesOf = (shape: object): Record<string, unknown> => shape as Record<string, unknown>

export const isValid = (name: string, value: unknown): boolean => ALL_FIELDS.get(name)?.check(value) ?? false

const isDefault = ({ fallback }: Field, value: unknown): boolean =>
  value === undefined ||
  value === fallback ||
  (Array.isArray(value) && value.length === 0 && Array.isArray(fallback))

/** Replaces a shape's whole placement, unless any of the new one is unsound. */
export function readPlacement(shape: Writable<Shape>, record: unknown): void {
  if (!isRecord(record) || !!record.points !== !!shape.points) return
  const fields = fieldsOf(shape)
  for (const name in record) {
    const field = fields.get(name)
    if (field?.storage === 'placement' && !field.check(record[name])) return
  }
  const placed = record as Partial<Shape>
  // Field by field: this runs for every shape that was ever moved, and a loop over names is several times slower.
  shape.x = placed.x ?? BLANK.x
  shape.y = placed.y ?? BLANK.y
  shape.width = placed.width ?? BLANK.width
  shape.height = placed.height ?? BLANK.height
  shape.angle = placed.angle ?? BLANK.angle
  shape.flipX = placed.flipX ?? BLANK.flipX
  shape.flipY = placed.flipY ?? BLANK.flipY
  shape.frame = placed.frame ?? BLANK.frame
  for (const name in kindOf(shape).fields) {
    const field = fields.get(name)
    if (field?.storage === 'placement') valuesOf(shape)[name] = record[name] ?? field.fallback
  }
  conform(shape)
}

function conform(shape: Writable<Shape>): void {
  if (!kindOf(shape).isUpright) return
  shape.angle = 0
  shape.flipX = shape.flipY = false
}

/** The shape in a record, not yet settled. An unsound style gets its default; with no sound place there is no shape. */
export function readRecord(id: string, record: unknown): Writable<Shape> | null {
  if (!isRecord(record) || !isId(id) || typeof record.type !== 'string') return null
  const shape: Writable<Shape> = { ...BLANK }
  const values = valuesOf(shape)
  const kind = kindOf(record as { type: string })
  const fields = TABLES.get(kind)
  shape.id = id
  let foreign: [string, unknown][] | undefined
  for (const name of Object.keys(record)) {
    const field = fields?.get(name)
    if (!field) (foreign ??= []).push([name, record[name]])
    else if (field.check(record[name])) values[name] = record[name]
    else if (field.storage === 'placement') return null
  }
  if (foreign) shape.foreign = Object.fromEntries(foreign)
  for (const name of REQUIRED.get(kind) ?? []) if (!values[name]) return null
  if (kind.container) shape.layer = 0
  conform(shape)
  return shape
}

/** The fields of a shape that `picks` takes, as they are stored. */
export function pickRecord(
  shape: ShapeInput,
  picks: (field: Field, name: string) => boolean,
): Record<string, unknown> {
  const record: Record<string, unknown> = {}
  const [values, fields] = [valuesOf(shape), fieldsOf(shape)]
  for (const name in values) {
    const [field, value] = [fields.get(name), values[name]]
    if (field && !isDefault(field, value) && picks(field, name))
      record[name] = field.store ? field.store(value) : value
  }
  return record
}

/** A shape's placement as it is stored, with a patch laid over it. */
export function placementOf(shape: ShapeInput, patch: ShapePatch = {}): ShapeRecord {
  const record: Record<string, unknown> = {}
  for (const { name, field } of PLACED.get(kindOf(shape)) ?? []) {
    const patched = valuesOf(patch)[name]
    const value = patched === undefined ? valuesOf(shape)[name] : patched
    if (!isDefault(field, value)) record[name] = field.store ? field.store(value) : value
  }
  return record
}

/** A shape as plain data, with its text and without its id. `readRecord` reverses it. */
export function recordOf(shape: ShapeInput): ShapeRecord {
  const record = pickRecord(shape, (_, name) => name !== 'letters')
  return shape.foreign ? { ...shape.foreign, ...record } : record
}

/** A shape from another program's file, with the default for each style that is out of range here. */
export function withSoundStyles<Input extends ShapeInput>(shape: Input): Input {
  const fields = fieldsOf(shape)
  let sound = shape
  for (const name in shape) {
    const field = fields.get(name)
    if (field?.storage === 'separate' && !field.store && !field.check(shape[name]))
      sound = { ...sound, [name]: undefined }
  }
  return sound
}

export function fieldError(field: string): Error {
  return new EditError(
    t('The value of “{field}” is missing or not valid, so nothing was changed.', { field }),
  )
}

/** Throws an error that names the first field that a shape of this kind cannot have. `isExact` stops at no limit. */
export function checkFields(type: string, values: Partial<ShapeData>, isExact = false): void {
  const fields = fieldsOf({ type })
  for (const name in values) {
    const value = valuesOf(values)[name]
    // A whole shape may be handed in, with what follows from its fields and the defaults of other kinds.
    if (value === undefined || value === valuesOf(BLANK)[name]) continue
    const field = fields.get(name)
    const ofOtherKind = field ? undefined : ALL_FIELDS.get(name)
    // An empty list that has crossed from a worker is no longer the very same one.
    if (ofOtherKind && isDefault(ofOtherKind, value)) continue
    if (field) {
      if (!field.check(field.store && !isExact ? field.store(value) : value)) throw fieldError(name)
    } else if (name === 'id') {
      if (!isId(value)) throw fieldError(name)
    } else if (isExact || ALL_FIELDS.has(name) || !Object.hasOwn(BLANK, name)) {
      throw new EditError(
        t('A shape of the type “{type}” has no “{field}”, so nothing was changed.', { type, field: name }),
      )
    }
  }
}

/** As `checkFields`, for a whole new shape. */
export function checkShape(shape: ShapeInput): void {
  for (const name of REQUIRED.get(kindOf(shape)) ?? []) if (!valuesOf(shape)[name]) throw fieldError(name)
  checkFields(shape.type, shape)
}
