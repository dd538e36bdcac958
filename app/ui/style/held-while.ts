import { computed, type ReadableAtom } from 'nanostores'

/** Follows a store, but stands still while another is true. */
export function heldWhile<Value>(
  isHeld: ReadableAtom<boolean>,
  source: ReadableAtom<Value>,
): ReadableAtom<Value> {
  let last = source.get()
  return computed([source, isHeld], (value, holds) => (holds ? last : (last = value)))
}
