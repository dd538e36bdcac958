import { clamp } from '../geometry/point'
import { LIMITS } from '../shape'

// Checks run for every field of every shape as a board opens, so they are plain predicates and not a schema.
export type Check = (value: unknown) => boolean

/** One field of a shape: what it may hold, and how it is stored. */
export interface Field<Value = unknown> {
  readonly check: Check
  /** What a stored shape means by leaving it out, and so part of the stored format. */
  readonly fallback: Value
  /**
   * Where a change to it goes. The `placement` changes as a whole, a `separate` field has a map of its own,
   * `content` merges letter by letter or comment by comment, and a `fixed` field never changes.
   */
  readonly storage: 'placement' | 'separate' | 'content' | 'fixed'
  /** There is no shape without it. */
  readonly isRequired?: true
  /** Gives a value as it is stored: rounded, and stopped at its limit if a gesture can pass that. */
  readonly store?: (value: unknown) => unknown
}

export type Fields<Values> = { readonly [Name in keyof Values]: Field<Values[Name]> }

export const isRecord = (value: unknown): value is Readonly<Record<string, unknown>> =>
  typeof value === 'object' && value !== null

export function between(min: number, max: number): Check {
  return (value) => typeof value === 'number' && value >= min && value <= max
}
export function stringUpTo(length: number): Check {
  return (value) => typeof value === 'string' && value.length <= length
}
export function listOf(check: Check, min: number, max: number): Check {
  return (value) => Array.isArray(value) && value.length >= min && value.length <= max && value.every(check)
}
export function recordWith(checks: Record<string, Check>): Check {
  const entries = Object.entries(checks)
  return (value) => isRecord(value) && entries.every(([key, check]) => check(value[key]))
}
export function oneOf(options: readonly unknown[]): Check {
  return (value) => options.includes(value)
}
export function orNull(check: Check): Check {
  return (value) => value === null || check(value)
}

export const isBoolean = oneOf([true, false])
export const isId = stringUpTo(LIMITS.idLength)
export const isName = stringUpTo(LIMITS.nameLength)

/** Rounds to the shorter of the two floats that Yjs writes. */
export const compact = (length: number): number => Math.round(length * 1024) / 1024 || 0

export const separate = <Value>(check: Check, fallback: Value): Field<Value> => ({
  check,
  fallback,
  storage: 'separate',
})

export const placed = <Value>(check: Check, fallback: Value): Field<Value> => ({
  check,
  fallback,
  storage: 'placement',
})

/** A number that gestures stretch, and that stops at its limits. */
export function stretched(
  min: number,
  max: number,
  round = (value: number) => value,
): Omit<Field, 'fallback' | 'storage'> {
  return {
    check: between(min, max),
    store: (value) => (Number.isFinite(value) ? clamp(round(value as number), min, max) : value),
  }
}
