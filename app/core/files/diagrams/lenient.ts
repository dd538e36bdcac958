import * as v from 'valibot'

// Programs leave out what has its default, and change their fields over the years.

export const number = (fallback = 0) => v.fallback(v.pipe(v.number(), v.finite()), fallback)
export const string = (fallback = '') => v.fallback(v.string(), fallback)
export const flag = (fallback = false) => v.fallback(v.boolean(), fallback)
export const maybe = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.fallback(v.optional(schema), undefined)
export const list = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.array(schema), [])
export const Place = v.object({ x: number(), y: number() })

/** A table by another program's names, in which no name that a file gives can find an object's own members. */
export const table = <Value>(entries: Record<string, Value>): ReadonlyMap<string | undefined, Value> =>
  new Map(Object.entries(entries))
