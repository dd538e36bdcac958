import { base64 } from '@scure/base'
import { isRecord } from '../board/document/field'

/** A replacer for `JSON.stringify`, since JSON has no bytes. Fields from a later version may hold some too. */
export function packBytes(_: string, value: unknown): unknown {
  return value instanceof Uint8Array ? { $bytes: base64.encode(value) } : value
}

export function unpackBytes(value: unknown): unknown {
  if (!isRecord(value) || value instanceof Uint8Array) return value
  if (typeof value.$bytes === 'string') return base64.decode(value.$bytes)
  if (Array.isArray(value)) return value.map(unpackBytes)
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, unpackBytes(inner)]))
}
