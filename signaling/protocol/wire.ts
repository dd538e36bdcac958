import { Decoder, Encoder } from '@msgpack/msgpack'
import * as v from 'valibot'
import { keepsItsWord } from './declared-size'

const newEncoder = (): Encoder => new Encoder({ ignoreUndefined: true })
let encoder = newEncoder()
const decoder = new Decoder()
const MAX_KEPT_BYTES = 512 * 1024

export function pack(value: unknown): Uint8Array {
  const data = encoder.encode(value)
  // An encoder never shrinks its buffer.
  if (data.length > MAX_KEPT_BYTES) encoder = newEncoder()
  return data
}

/** Null unless the bytes are a whole message of that form. */
export function unpack<Schema extends v.GenericSchema>(
  schema: Schema,
  data: Uint8Array,
  maxValues?: number,
): v.InferOutput<Schema> | null {
  if (!keepsItsWord(data, maxValues)) return null
  try {
    return v.parse(schema, decoder.decode(data), { abortEarly: true })
  } catch {
    return null
  }
}

export const bytes = (max = Infinity): v.GenericSchema<Uint8Array> =>
  v.custom<Uint8Array>((value) => value instanceof Uint8Array && value.length <= max)

/** A map with a `type`, which is the form of every message. */
export const message = <const Type extends string, const Fields extends v.ObjectEntries>(
  type: Type,
  fields: Fields,
): v.ObjectSchema<{ type: v.LiteralSchema<Type, undefined> } & Fields, undefined> =>
  v.object({ type: v.literal(type), ...fields })

export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0))
export const name = v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/))
