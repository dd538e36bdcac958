import * as v from 'valibot'

// Programs leave out what has its default, and change their fields over the years.

type Lenient<Value> = v.SchemaWithFallback<v.GenericSchema<unknown, Value>, () => Value>

const or = <Value>(schema: v.GenericSchema<unknown, Value>, fallback: Value): Lenient<Value> =>
  v.fallback(schema, () => fallback)

export const number = (fallback = 0): Lenient<number> => or(v.pipe(v.number(), v.finite()), fallback)
export const string = (fallback = ''): Lenient<string> => or(v.string(), fallback)
export const flag = (fallback = false): Lenient<boolean> => or(v.boolean(), fallback)
export const maybe = <Value>(schema: v.GenericSchema<unknown, Value>): Lenient<Value | undefined> =>
  or<Value | undefined>(v.optional(schema), undefined)
export const list = <Value>(schema: v.GenericSchema<unknown, Value>): Lenient<Value[]> =>
  or(v.array(schema), [])
export const Place = v.object({ x: number(), y: number() })

/** A table by another program's names, in which no name that a file gives can find an object's own members. */
export const table = <Value>(entries: Record<string, Value>): ReadonlyMap<string | undefined, Value> =>
  new Map(Object.entries(entries))
